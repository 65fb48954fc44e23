// The built-ins that the native program's release of QuickJS has, and this one lacks.
#include <array>
#include <vector>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/platform.hpp"
#include "bindings/language/language.hpp"

namespace phaseloop::js {
namespace {

constexpr const char* iterators_module = "bindings/language/newer/iterators.ts";
constexpr const char* collections_module = "bindings/language/newer/collections.ts";
constexpr const char* functions_module = "bindings/language/newer/functions.ts";

struct NewerMethod {
  const char* type;
  bool is_static;
  const char* name;
  int length;
  // Exports the method under its name, and is loaded by the first call. Null if the method is refused.
  const char* module;
};

constexpr auto newer_methods = std::to_array<NewerMethod>({
    {"Iterator", true, "concat", 0, iterators_module},
    {"Iterator", true, "from", 1, iterators_module},
    {"Iterator", false, "drop", 1, iterators_module},
    {"Iterator", false, "every", 1, iterators_module},
    {"Iterator", false, "filter", 1, iterators_module},
    {"Iterator", false, "find", 1, iterators_module},
    {"Iterator", false, "flatMap", 1, iterators_module},
    {"Iterator", false, "forEach", 1, iterators_module},
    {"Iterator", false, "map", 1, iterators_module},
    {"Iterator", false, "reduce", 1, iterators_module},
    {"Iterator", false, "some", 1, iterators_module},
    {"Iterator", false, "take", 1, iterators_module},
    {"Iterator", false, "toArray", 0, iterators_module},
    {"Set", false, "difference", 1, collections_module},
    {"Set", false, "intersection", 1, collections_module},
    {"Set", false, "isDisjointFrom", 1, collections_module},
    {"Set", false, "isSubsetOf", 1, collections_module},
    {"Set", false, "isSupersetOf", 1, collections_module},
    {"Set", false, "symmetricDifference", 1, collections_module},
    {"Set", false, "union", 1, collections_module},
    {"Map", false, "getOrInsert", 2, collections_module},
    {"Map", false, "getOrInsertComputed", 2, collections_module},
    {"WeakMap", false, "getOrInsert", 2, collections_module},
    {"WeakMap", false, "getOrInsertComputed", 2, collections_module},
    {"Atomics", true, "pause", 0, functions_module},
    {"Promise", true, "try", 1, functions_module},
    {"RegExp", true, "escape", 1, functions_module},
    {"DataView", false, "getFloat16", 1, nullptr},
    {"DataView", false, "setFloat16", 2, nullptr},
    {"Math", true, "f16round", 1, nullptr},
    {"Math", true, "sumPrecise", 1, nullptr},
    {"ArrayBuffer", false, "resize", 1, nullptr},
    {"SharedArrayBuffer", false, "grow", 1, nullptr},
});

[[noreturn]] void refuse_here(Realm& realm, const std::string& name) {
  realm.require(functions_module).call_method("refuse", {realm.string(name).get()});
  throw Thrown{};
}

JSValue call_newer_method(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int index) noexcept {
  return guarded(ctx, [&] {
    const NewerMethod& method = newer_methods.at(static_cast<std::size_t>(index));
    Realm& realm = Realm::of(ctx);
    if (method.module == nullptr) refuse_here(realm, method.name);
    return Value::adopt(ctx, JS_Call(ctx, realm.require(method.module)[method.name].get(), self, argc, argv));
  });
}

bool has_same_owner(const NewerMethod& one, const NewerMethod& other) {
  return std::string_view(one.type) == other.type && one.is_static == other.is_static;
}

auto entries_of_newer_methods() {
  std::array<JSCFunctionListEntry, newer_methods.size()> entries{};
  for (std::size_t index = 0; index < entries.size(); ++index) {
    JSCFunctionListEntry& entry = entries.at(index);
    entry.name = newer_methods.at(index).name;
    entry.prop_flags = not_enumerable;
    entry.def_type = JS_DEF_CFUNC;
    entry.magic = static_cast<std::int16_t>(index);
    entry.u.func.length = static_cast<std::uint8_t>(newer_methods.at(index).length);
    entry.u.func.cproto = JS_CFUNC_generic_magic;
    entry.u.func.cfunc.generic_magic = call_newer_method;
  }
  return entries;
}

// Found without a call, since the script's operations are counted from the first call.
Value iterator_prototype(JSContext* ctx) {
  for (JSClassID kind = 1;; ++kind) {
    const Value prototype = Value::adopt(ctx, JS_GetClassProto(ctx, kind));
    if (prototype.is_object() && !prototype["next"].is_undefined()) {
      return Value::adopt(ctx, JS_GetPrototype(ctx, prototype.get()));
    }
  }
}

JSValue construct_iterator(JSContext* ctx, JSValueConst new_target, int /*argc*/, JSValueConst* /*argv*/) noexcept {
  return guarded(ctx, [&] {
    const Value prototype = Value::retain(ctx, new_target)["prototype"];
    if (JS_StrictEq(ctx, prototype.get(), iterator_prototype(ctx).get()) != 0) {
      return Value::adopt(ctx, JS_ThrowTypeError(ctx, "Abstract class Iterator not directly constructable"));
    }
    return Value::adopt(ctx, JS_NewObjectProto(ctx, prototype.get()));
  });
}

void define_by_symbol(const Value& owner, const char* symbol, const Value& value, const Value& getter, int flags) {
  JSContext* ctx = owner.context();
  const JSAtom key = JS_ValueToAtom(ctx, Realm::of(ctx).global()["Symbol"][symbol].get());
  const int status = JS_DefineProperty(ctx, owner.get(), key, value.get(), getter.get(), JS_UNDEFINED,
                                       flags | JS_PROP_HAS_CONFIGURABLE | JS_PROP_CONFIGURABLE);
  JS_FreeAtom(ctx, key);
  check(status);
}

void add_iterator(const Realm& realm) {
  JSContext* ctx = realm.context();
  Value type = Value::adopt(ctx, JS_NewCFunction2(ctx, construct_iterator, "Iterator", 0, JS_CFUNC_constructor, 0));
  const Value prototype = iterator_prototype(ctx);
  link_constructor(type, prototype);
  define_by_symbol(prototype, "toStringTag", realm.string("Iterator"), {},
                   JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE | JS_PROP_WRITABLE);
  realm.global().set("Iterator", std::move(type), not_enumerable);
}

Value itself(Call& call) { return Value::retain(call.ctx, call.self); }
Value never_so(Call& /*call*/) { return Value::boolean(false); }
Value byte_length(Call& call) { return itself(call)["byteLength"]; }
Value is_error(Call& call) { return Value::boolean(JS_IsError(call.ctx, call[0]) != 0); }
Value refuse_float16(Call& call) { refuse_here(call.realm(), "Float16Array"); }

Value is_detached(Call& call) {
  std::size_t size = 0;
  if (JS_GetArrayBuffer(call.ctx, &size, call.self) != nullptr) return Value::boolean(false);
  JS_FreeValue(call.ctx, JS_GetException(call.ctx));
  return Value::boolean(true);
}

Value transfer_buffer(Call& call) {
  std::uint64_t wanted = 0;
  if (call.has(0)) check(JS_ToIndex(call.ctx, &wanted, call[0]));
  std::size_t size = 0;
  const std::uint8_t* bytes = JS_GetArrayBuffer(call.ctx, &size, call.self);
  if (bytes == nullptr) throw Thrown{};
  std::vector<std::uint8_t> kept(bytes, bytes + size);
  if (call.has(0)) kept.resize(wanted);
  JS_DetachArrayBuffer(call.ctx, call.self);
  return Value::adopt(call.ctx, JS_NewArrayBufferCopy(call.ctx, kept.data(), kept.size()));
}

struct BufferType {
  const char* name;
  const char* can_change_size;
};

constexpr auto buffer_types =
    std::to_array<BufferType>({{"ArrayBuffer", "resizable"}, {"SharedArrayBuffer", "growable"}});

struct EnginesBufferTypes {
  explicit EnginesBufferTypes(Realm& /*realm*/) {}
  std::array<Value, buffer_types.size()> constructors;
};

// The engine's own would pass over `maxByteLength` in silence.
JSValue construct_buffer(JSContext* ctx, JSValueConst new_target, int argc, JSValueConst* argv, int index) noexcept {
  return guarded(ctx, [&] {
    Realm& realm = Realm::of(ctx);
    if (argc > 1 && JS_IsObject(argv[1]) != 0 && !Value::retain(ctx, argv[1])["maxByteLength"].is_undefined()) {
      refuse_here(realm, "A buffer with a maxByteLength");
    }
    const Value& engines = realm.state<EnginesBufferTypes>().constructors.at(static_cast<std::size_t>(index));
    return Value::adopt(ctx, JS_CallConstructor2(ctx, engines.get(), new_target, argc, argv));
  });
}

void add_to_buffers(Realm& realm) {
  JSContext* ctx = realm.context();
  const Value global = realm.global();
  for (std::size_t index = 0; index < buffer_types.size(); ++index) {
    const auto [name, can_change_size] = buffer_types.at(index);
    const Value& engines = realm.state<EnginesBufferTypes>().constructors.at(index) = global[name];
    const Value prototype = engines["prototype"];
    Value ours = Value::adopt(
        ctx, JS_NewCFunctionMagic(ctx, construct_buffer, name, 1, JS_CFUNC_constructor_magic, static_cast<int>(index)));
    link_constructor(ours, prototype);
    if (!engines["isView"].is_undefined()) ours.set("isView", engines["isView"], not_enumerable);
    define_by_symbol(ours, "species", {}, function<itself>(realm, "get [Symbol.species]"), JS_PROP_HAS_GET);
    define_accessor(prototype, can_change_size, function<never_so>(realm, can_change_size), {});
    define_accessor(prototype, "maxByteLength", function<byte_length>(realm, "maxByteLength"), {});
    global.set(name, std::move(ours), not_enumerable);
  }
  const Value prototype = global["ArrayBuffer"]["prototype"];
  define_accessor(prototype, "detached", function<is_detached>(realm, "detached"), {});
  for (const char* name : {"transfer", "transferToFixedLength"}) {
    define<transfer_buffer>(prototype, name, 0, not_enumerable);
  }
}

void add_float16_array(const Realm& realm) {
  Value type = function<refuse_float16>(realm, "Float16Array", 3);
  JS_SetConstructorBit(realm.context(), type.get(), 1);
  link_constructor(type, Value::object(realm.context()));
  realm.global().set("Float16Array", std::move(type), not_enumerable);
}

}  // namespace

void supply_newer_built_ins(Realm& realm) {
  JSContext* ctx = realm.context();
  const Value global = realm.global();
  add_iterator(realm);
  add_to_buffers(realm);
  add_float16_array(realm);
  define<is_error>(global["Error"], "isError", 1, not_enumerable);
  define_accessor(global["RegExp"]["prototype"], "unicodeSets", function<never_so>(realm, "unicodeSets"), {});
  // This release's own extras, which no host has.
  remove_property(global["Object"], "__getClass");
  remove_property(global["String"]["prototype"], "__quote");
  // QuickJS makes the function of an entry only when it is first read.
  static const auto entries = entries_of_newer_methods();
  Value owner;
  for (std::size_t index = 0; index < newer_methods.size(); ++index) {
    const NewerMethod& method = newer_methods.at(index);
    if (index == 0 || !has_same_owner(method, newer_methods.at(index - 1))) {
      owner = method.is_static ? global[method.type] : global[method.type]["prototype"];
    }
    JS_SetPropertyFunctionList(ctx, owner.get(), &entries.at(index), 1);
  }
}

}  // namespace phaseloop::js
