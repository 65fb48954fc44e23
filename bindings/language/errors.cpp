// V8's Error constructors. The engine's backtrace is taken at once, and stack.ts makes a `stack` of it when it is read.
#include <array>
#include <cstddef>

#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"

namespace phaseloop::js {
namespace {

constexpr std::array error_names{"Error",       "EvalError", "RangeError", "ReferenceError",
                                 "SyntaxError", "TypeError", "URIError",   "AggregateError"};
constexpr int default_stack_trace_limit = 10;

struct ErrorConstructors {
  explicit ErrorConstructors(Realm& /*realm*/) {}
  std::array<Value, error_names.size()> engines;
  std::array<Value, error_names.size()> ours;
};

// Both getter and setter of a `stack`, which either makes a plain property. `captured` is as formatStack takes it.
JSValue settle_stack(JSContext* ctx, JSValueConst error, int argc, JSValueConst* argv, int /*magic*/,
                     JSValue* captured) noexcept {
  return guarded(ctx, [&] {
    const std::span<JSValue, 3> parts(captured, 3);
    Value stack = argc > 0 ? Value::retain(ctx, *argv)
                           : Realm::of(ctx)
                                 .require("bindings/language/stack.ts")
                                 .call_method("formatStack", {error, parts[0], parts[1], parts[2]});
    // A frozen error keeps its getter.
    const JSAtom name = JS_NewAtom(ctx, "stack");
    const int status = JS_DefinePropertyValue(ctx, error, name, stack.copy().release(), not_enumerable);
    JS_FreeAtom(ctx, name);
    check(status);
    return stack;
  });
}

JSValue construct_error(JSContext* ctx, JSValueConst new_target, int argc, JSValueConst* argv, int which) noexcept {
  return guarded(ctx, [&] {
    const auto& constructors = Realm::of(ctx).state<ErrorConstructors>();
    const auto index = static_cast<std::size_t>(which);
    const JSValueConst engines = constructors.engines.at(index).get();
    const bool is_subclass =
        JS_IsObject(new_target) != 0 && JS_StrictEq(ctx, new_target, constructors.ours.at(index).get()) == 0;
    Value error = Value::adopt(ctx, JS_CallConstructor2(ctx, engines, is_subclass ? new_target : engines, argc, argv));
    const bool is_aggregate = index + 1 == error_names.size();
    if (is_aggregate && (argc < 2 || JS_IsUndefined(argv[1]) != 0)) {
      error.set("message", Value::string(ctx, ""), not_enumerable);
    }
    attach_stack(error, error["stack"], is_subclass ? new_target : JS_UNDEFINED);
    return error;
  });
}

Value capture_stack_trace(Call& call) {
  if (JS_IsObject(call[0]) == 0) return Value::adopt(call.ctx, JS_ThrowTypeError(call.ctx, "Invalid argument"));
  attach_stack(call.value(0), capture_backtrace(call.realm()), call[1]);
  return {};
}

// QuickJS throws an InternalError where the stack overflows, and V8 a RangeError.
void disguise_internal_error(const Value& global) {
  const Value prototype = global["InternalError"]["prototype"];
  check(JS_SetPrototype(global.context(), prototype.get(), global["RangeError"]["prototype"].get()));
  remove_property(prototype, "name");
  remove_property(prototype, "constructor");
  remove_property(global, "InternalError");
}

// The engine gives Promise.any's error no message. Every AggregateError that a script makes has one of its own.
Value aggregate_message(Call& call) {
  const Value error = Value::retain(call.ctx, call.self);
  const bool from_any = !error["errors"].is_undefined();
  return call.realm().string(from_any ? "All promises were rejected" : "");
}

Value set_own_message(Call& call) {
  Value::retain(call.ctx, call.self).set("message", call.value(0));
  return {};
}

// `parse` is the engine's, whose errors say too little.
JSValue parse_json(JSContext* ctx, JSValueConst /*self*/, int /*argc*/, JSValueConst* argv, int /*magic*/,
                   JSValue* parse) noexcept {
  const JSValue result = JS_Call(ctx, *parse, JS_UNDEFINED, 2, argv);
  if (JS_IsException(result) == 0) return result;
  return guarded(ctx, [&] {
    const Value error = Value::adopt(ctx, JS_GetException(ctx));
    return Realm::of(ctx).require("bindings/language/json_errors.ts").call_method("rethrow", {error.get(), *argv});
  });
}

}  // namespace

void attach_stack(const Value& error, const Value& backtrace, JSValueConst omitted) {
  JSContext* ctx = error.context();
  const Value limit = Realm::of(ctx).state<ErrorConstructors>().ours.front()["stackTraceLimit"];
  std::array<JSValueConst, 3> captured{backtrace.get(), limit.get(), omitted};
  const Value accessor =
      Value::adopt(ctx, JS_NewCFunctionData(ctx, settle_stack, 0, 0, captured.size(), captured.data()));
  define_accessor(error, "stack", accessor.copy(), accessor.copy());
}

Value capture_backtrace(Realm& realm) {
  const Value& constructor = realm.state<ErrorConstructors>().engines.front();
  return Value::adopt(realm.context(), JS_CallConstructor(realm.context(), constructor.get(), 0, nullptr))["stack"];
}

void install_errors(Realm& realm) {
  JSContext* ctx = realm.context();
  const Value global = realm.global();
  auto& [engines, ours] = realm.state<ErrorConstructors>();
  for (std::size_t index = 0; index < error_names.size(); ++index) {
    const char* name = error_names.at(index);
    engines.at(index) = global[name];
    const Value& constructor = ours.at(index) =
        Value::adopt(ctx, JS_NewCFunctionMagic(ctx, construct_error, name, 1, JS_CFUNC_constructor_or_func_magic,
                                               static_cast<int>(index)));
    link_constructor(constructor, engines.at(index)["prototype"]);
    if (index > 0) check(JS_SetPrototype(ctx, constructor.get(), ours.front().get()));
    global.set(name, constructor.copy(), not_enumerable);
  }
  define<capture_stack_trace>(ours.front(), "captureStackTrace", 2, not_enumerable);
  ours.front().set("isError", engines.front()["isError"], not_enumerable);
  ours.front().set("stackTraceLimit", Value::number(default_stack_trace_limit));
  define_accessor(engines.back()["prototype"], "message", function<aggregate_message>(realm, "message"),
                  function<set_own_message>(realm, "message"));
  disguise_internal_error(global);
  wrap_method(global["JSON"], "parse", 2, parse_json);
}

}  // namespace phaseloop::js
