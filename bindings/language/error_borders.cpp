// The two built-ins that must know of rewording. The other ways in which an error reaches script are catch clauses
// (rewrite/catch_hooks.hpp), and the realm's reports of what nothing caught.
#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"
#include "bindings/rewrite/catch_hooks.hpp"

namespace phaseloop::js {
namespace {

// A class, since an ordinary function with its `name` and `length` takes as long to make as the promise does.
struct RejectionHandler {
  Value handler;

  void mark(JSRuntime* runtime, JS_MarkFunc* marker) const { JS_MarkValue(runtime, handler.get(), marker); }

  // Only a promise's job can reach it, and that passes the reason.
  static JSValue on_call(JSContext* ctx, JSValueConst function, JSValueConst self, int argc, JSValueConst* argv,
                         int /*flags*/) noexcept {
    Realm::of(ctx).reword(*argv);
    return JS_Call(ctx, NativeClass<RejectionHandler>::find(function)->handler.get(), self, argc, argv);
  }
};

// `catch`, `finally` and the combinators all come through here. No job is added.
JSValue then_rewording(JSContext* ctx, JSValueConst promise, int /*argc*/, JSValueConst* argv, int /*magic*/,
                       JSValue* then) noexcept {
  if (JS_IsFunction(ctx, argv[1]) == 0) return JS_Call(ctx, *then, promise, 2, argv);
  return guarded(ctx, [&] {
    note_promise_reaction(ctx, promise, argv[0]);
    const Value handler = NativeClass<RejectionHandler>::create(ctx, Value::retain(ctx, argv[1]));
    return Value::retain(ctx, *then).call({argv[0], handler.get()}, promise);
  });
}

JSValue function_as_written(JSContext* ctx, JSValueConst function, int /*argc*/, JSValueConst* /*argv*/, int /*magic*/,
                            JSValue* to_string) noexcept {
  return guarded(ctx, [&] {
    const Value text = Value::adopt(ctx, JS_Call(ctx, *to_string, function, 0, nullptr));
    return Value::string(ctx, without_catch_hooks(Utf8(ctx, text.get()).view()));
  });
}

}  // namespace

void install_error_borders(Realm& realm) {
  const Value global = realm.global();
  NativeClass<RejectionHandler>::install(realm, "Function");
  wrap_method(global["Promise"]["prototype"], "then", 2, then_rewording);
  wrap_method(global["Function"]["prototype"], "toString", 0, function_as_written);
}

}  // namespace phaseloop::js
