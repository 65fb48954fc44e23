#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// A function to call later, with its arguments and the async context in which it was handed over.
class StoredCallback {
 public:
  StoredCallback(Realm& realm, JSValueConst function, std::span<JSValueConst> arguments = {})
      : realm_(&realm), runtime_(realm.runtime()), function_(function) {
    if (!arguments.empty() || !realm.async_context().is_undefined()) {
      extras_ = std::make_unique<Extras>(std::vector(arguments.begin(), arguments.end()), realm.async_context().get());
    }
    for_each_value([this](JSValue value) { JS_DupValueRT(runtime_, value); });
    realm.heap().hold(bytes_held());
  }
  StoredCallback(StoredCallback&& other) noexcept
      : realm_(std::exchange(other.realm_, nullptr)),
        runtime_(other.runtime_),
        function_(std::exchange(other.function_, JS_UNDEFINED)),
        extras_(std::move(other.extras_)) {}
  StoredCallback& operator=(StoredCallback&&) = delete;
  ~StoredCallback() {
    if (realm_ != nullptr) realm_->heap().release(bytes_held());
    for_each_value([this](JSValue value) { JS_FreeValueRT(runtime_, value); });
  }

  // With the stored arguments. This object must outlive the call.
  Completion call(JSValueConst self = JS_UNDEFINED) noexcept {
    return call_with(extras_ ? std::span(extras_->arguments) : std::span<JSValueConst>{}, self);
  }

  Completion call_with(std::span<JSValueConst> arguments, JSValueConst self = JS_UNDEFINED) noexcept {
    JSContext* ctx = realm_->context();
    Value& current = realm_->async_context();
    if (extras_ && JS_IsUndefined(extras_->async_context) == 0) current = Value::retain(ctx, extras_->async_context);
    const JSValue result = JS_Call(ctx, function_, self, static_cast<int>(arguments.size()), arguments.data());
    if (extras_ && extras_->keeps_entered_context) {
      JS_FreeValueRT(runtime_, std::exchange(extras_->async_context, current.release()));
    }
    if (JS_IsException(result) != 0) return realm_->keep_error();
    if (!current.is_undefined()) current = {};
    JS_FreeValueRT(runtime_, result);
    return Completion::returned;
  }

  // Makes each call start in the async context in which the one before ended.
  void keep_entered_context() {
    if (!extras_) extras_ = std::make_unique<Extras>();
    extras_->keeps_entered_context = true;
  }

  [[nodiscard]] Realm& realm() const { return *realm_; }
  [[nodiscard]] JSRuntime* runtime() const { return runtime_; }
  [[nodiscard]] JSValueConst function() const { return function_; }

  void mark(JSRuntime* runtime, JS_MarkFunc* marker) const {
    for_each_value([=](JSValue value) { JS_MarkValue(runtime, value, marker); });
  }

 private:
  // A million callbacks may wait at once, and most have none of this. Plain JSValues, as JS_Call takes them.
  struct Extras {
    std::vector<JSValue> arguments;
    JSValue async_context = JS_UNDEFINED;
    bool keeps_entered_context = false;
  };

  // With a guess at the queue entry, timer or request around it.
  [[nodiscard]] std::size_t bytes_held() const {
    return 128 + (extras_ ? extras_->arguments.size() * sizeof(JSValue) : 0);
  }

  void for_each_value(auto visit) const {
    visit(function_);
    if (!extras_) return;
    visit(extras_->async_context);
    for (const JSValue argument : extras_->arguments) visit(argument);
  }

  Realm* realm_;
  JSRuntime* runtime_;
  JSValue function_;
  std::unique_ptr<Extras> extras_;
};

}  // namespace phaseloop::js
