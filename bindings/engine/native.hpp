#pragma once

// C++ functions, classes and modules as script sees them.

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// One call of a native function. A missing argument is undefined.
struct Call {
  JSContext* ctx;
  JSValueConst self;
  std::span<JSValueConst> arguments;

  [[nodiscard]] Realm& realm() const { return Realm::of(ctx); }
  [[nodiscard]] Host& host() const { return realm().host(); }

  JSValueConst operator[](std::size_t index) const {
    return index < arguments.size() ? arguments[index] : JS_UNDEFINED;
  }
  [[nodiscard]] std::span<JSValueConst> from(std::size_t index) const {
    return index < arguments.size() ? arguments.subspan(index) : std::span<JSValueConst>{};
  }
  [[nodiscard]] bool has(std::size_t index) const { return JS_IsUndefined((*this)[index]) == 0; }
  [[nodiscard]] Value value(std::size_t index) const { return Value::retain(ctx, (*this)[index]); }
  [[nodiscard]] std::string string(std::size_t index) const { return value(index).to_string(); }
  [[nodiscard]] double number(std::size_t index) const { return value(index).to_number(); }
  [[nodiscard]] bool boolean(std::size_t index) const { return value(index).to_bool(); }
  [[nodiscard]] std::span<char> bytes(std::size_t index) const { return bytes_of(ctx, (*this)[index]); }
  [[nodiscard]] std::int64_t integer(std::size_t index) const {
    std::int64_t result = 0;
    check(JS_ToInt64(ctx, &result, (*this)[index]));
    return result;
  }
};

// The border that no C++ exception crosses.
template <typename Function>
JSValue guarded(JSContext* ctx, Function&& function) noexcept {
  const Realm& realm = Realm::of(ctx);
  try {
    if (realm.is_stopped()) realm.unwind();
    return std::forward<Function>(function)().release();
  } catch (const std::exception& error) {
    realm.raise(error);
    return JS_EXCEPTION;
  }
}

template <Value (*body)(Call&)>
JSValue native(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv) noexcept {
  Call call{.ctx = ctx, .self = self, .arguments = {argv, static_cast<std::size_t>(argc)}};
  return guarded(ctx, [&call] { return body(call); });
}

template <Value (*body)(Call&)>
Value function(const Realm& realm, const char* name, int length = 0) {
  return Value::adopt(realm.context(), JS_NewCFunction(realm.context(), native<body>, name, length));
}

// For example `define<read_file>(exports, "readFile")`.
template <Value (*body)(Call&)>
void define(const Value& owner, const char* name, int length = 0, int flags = JS_PROP_C_W_E) {
  owner.set(name, function<body>(Realm::of(owner.context()), name, length), flags);
}

inline constexpr int not_enumerable = JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE;

// Takes the two functions, of which the setter may be undefined.
void define_accessor(const Value& owner, const char* name, Value getter, Value setter,
                     int flags = JS_PROP_CONFIGURABLE);

// Replaces a built-in method. `wrapper` gets the original as its data and at least `length` arguments, and adds no
// frame to a backtrace.
void wrap_method(const Value& owner, const char* name, int length, JSCFunctionData* wrapper);

// A module that script imports as `id`, such as "native:fs". Define one at namespace scope.
class NativeModule {
 public:
  using Fill = void (*)(Realm& realm, const Value& exports);

  NativeModule(std::string_view module_id, Fill fill_exports) noexcept
      : id(module_id), fill(fill_exports), older_(std::exchange(newest_, this)) {}

  static const NativeModule* find(std::string_view id);

  const std::string_view id;
  const Fill fill;

 private:
  static const NativeModule* newest_;
  const NativeModule* older_;
};

// Objects that each own a Payload. One that holds values names them in `void mark(JSRuntime*, JS_MarkFunc*)`.
// They are functions if it has a static `on_call` that is a JSClassCall.
template <typename Payload>
class NativeClass {
 public:
  // Call once in each realm. Returns the prototype, for the methods.
  static Value install(const Realm& realm, const char* name) {
    JSClassDef definition{.class_name = name, .finalizer = finalize};
    if constexpr (requires(Payload& payload) { payload.mark(nullptr, nullptr); }) {
      definition.gc_mark = [](JSRuntime* runtime, JSValueConst object, JS_MarkFunc* marker) {
        if (Payload* payload = find(object)) payload->mark(runtime, marker);
      };
    }
    if constexpr (requires { &Payload::on_call; }) definition.call = Payload::on_call;
    check(JS_NewClass(realm.runtime(), JS_NewClassID(&id_), &definition));
    Value prototype = Value::object(realm.context());
    JS_SetClassProto(realm.context(), id_, prototype.copy().release());
    return prototype;
  }

  // The payload lies in the engine's heap, which is quicker than malloc and counts against the memory limit.
  template <typename... Arguments>
  static Value create(JSContext* ctx, Arguments&&... arguments) {
    Value object = Value::adopt(ctx, JS_NewObjectClass(ctx, static_cast<int>(id_)));
    const auto give_back = [ctx](void* block) { js_free(ctx, block); };
    std::unique_ptr<void, decltype(give_back)> memory(js_malloc(ctx, sizeof(Payload)), give_back);
    if (!memory) throw Thrown{};
    std::construct_at(static_cast<Payload*>(memory.get()), std::forward<Arguments>(arguments)...);
    JS_SetOpaque(object.get(), memory.release());
    return object;
  }

  // Null for any other value.
  static Payload* find(JSValueConst value) { return static_cast<Payload*>(JS_GetOpaque(value, id_)); }

  // Throws a TypeError for any other value.
  static Payload& expect(JSContext* ctx, JSValueConst value) {
    auto* payload = static_cast<Payload*>(JS_GetOpaque2(ctx, value, id_));
    if (payload == nullptr) throw Thrown{};
    return *payload;
  }

 private:
  static_assert(alignof(Payload) <= alignof(std::uint64_t));

  static void finalize(JSRuntime* runtime, JSValue object) {
    Payload* payload = find(object);
    if (payload == nullptr) return;
    std::destroy_at(payload);
    js_free_rt(runtime, payload);
  }

  static inline JSClassID id_ = 0;
};

// Sets `prototype` on the one and `constructor` on the other, as a class has them.
inline void link_constructor(const Value& constructor, const Value& prototype) {
  constructor.set("prototype", prototype.copy(), 0);
  prototype.set("constructor", constructor.copy(), not_enumerable);
}

}  // namespace phaseloop::js
