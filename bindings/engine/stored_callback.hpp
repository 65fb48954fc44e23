#pragma once

#include <span>
#include <vector>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// A function to call later, with its arguments and the async context in which it was handed over.
class StoredCallback {
 public:
  StoredCallback(Realm& realm, JSValueConst function, std::span<JSValueConst> arguments = {})
      : realm_(&realm),
        runtime_(realm.runtime()),
        function_(JS_DupValueRT(runtime_, function)),
        async_context_(JS_DupValueRT(runtime_, realm.async_context().get())),
        arguments_(arguments.begin(), arguments.end()) {
    for (const JSValue argument : arguments_) JS_DupValueRT(runtime_, argument);
  }
  StoredCallback(StoredCallback&& other) noexcept
      : realm_(other.realm_),
        runtime_(other.runtime_),
        function_(std::exchange(other.function_, JS_UNDEFINED)),
        async_context_(std::exchange(other.async_context_, JS_UNDEFINED)),
        arguments_(std::move(other.arguments_)),
        keeps_entered_context_(other.keeps_entered_context_) {}
  StoredCallback& operator=(StoredCallback&&) = delete;
  ~StoredCallback() {
    JS_FreeValueRT(runtime_, function_);
    JS_FreeValueRT(runtime_, async_context_);
    for (const JSValue argument : arguments_) JS_FreeValueRT(runtime_, argument);
  }

  // With the stored arguments. This object must outlive the call.
  Completion call(JSValueConst self = JS_UNDEFINED) noexcept { return call_with(arguments_, self); }

  Completion call_with(std::span<JSValueConst> arguments, JSValueConst self = JS_UNDEFINED) noexcept {
    JSContext* ctx = realm_->context();
    Value& current = realm_->async_context();
    if (JS_IsUndefined(async_context_) == 0) current = Value::retain(ctx, async_context_);
    const JSValue result = JS_Call(ctx, function_, self, static_cast<int>(arguments.size()), arguments.data());
    if (keeps_entered_context_) JS_FreeValueRT(runtime_, std::exchange(async_context_, current.release()));
    if (!current.is_undefined()) current = {};
    if (JS_IsException(result) != 0) return realm_->keep_error();
    JS_FreeValueRT(runtime_, result);
    return Completion::returned;
  }

  // Makes each call start in the async context in which the one before ended.
  void keep_entered_context() { keeps_entered_context_ = true; }

  [[nodiscard]] Realm& realm() const { return *realm_; }
  [[nodiscard]] JSValueConst function() const { return function_; }

  void mark(JSRuntime* runtime, JS_MarkFunc* marker) const {
    JS_MarkValue(runtime, function_, marker);
    JS_MarkValue(runtime, async_context_, marker);
    for (const JSValue argument : arguments_) JS_MarkValue(runtime, argument, marker);
  }

 private:
  // Plain JSValues, since a million of these may wait at once and JS_Call takes an array of them.
  Realm* realm_;
  JSRuntime* runtime_;
  JSValue function_;
  JSValue async_context_;
  std::vector<JSValue> arguments_;
  bool keeps_entered_context_ = false;
};

}  // namespace phaseloop::js
