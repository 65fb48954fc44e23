#pragma once

#include <quickjs.h>

#include <cstdint>
#include <exception>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace phaseloop::js {

// Says that a JavaScript exception is pending in the context. It travels only through our own frames:
// native<> and attempt() catch it before QuickJS or libuv could see it.
struct Thrown : std::exception {};

// Owns one reference, and must not outlive its realm. Move-only, so that every dup is visible.
// Whatever here can run script throws Thrown.
class Value {
 public:
  Value() = default;
  static Value adopt(JSContext* ctx, JSValue value) {
    if (JS_IsException(value) != 0) throw Thrown{};
    return {ctx, value};
  }
  static Value retain(JSContext* ctx, JSValueConst value) { return {ctx, JS_DupValue(ctx, value)}; }

  static Value null() { return {nullptr, JS_NULL}; }
  static Value boolean(bool value) { return {nullptr, value ? JS_TRUE : JS_FALSE}; }
  static Value number(double value) { return {nullptr, JS_NewFloat64(nullptr, value)}; }
  static Value string(JSContext* ctx, std::string_view text) {
    return adopt(ctx, JS_NewStringLen(ctx, text.data(), text.size()));
  }
  static Value object(JSContext* ctx) { return adopt(ctx, JS_NewObject(ctx)); }
  static Value array(JSContext* ctx) { return adopt(ctx, JS_NewArray(ctx)); }
  // A Uint8Array with a copy of the bytes.
  static Value bytes(JSContext* ctx, std::span<const char> bytes);

  Value(Value&& other) noexcept : ctx_(other.ctx_), runtime_(other.runtime_), value_(other.release()) {}
  Value& operator=(Value other) noexcept {
    std::swap(ctx_, other.ctx_);
    std::swap(runtime_, other.runtime_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~Value() { JS_FreeValueRT(runtime_, value_); }

  [[nodiscard]] Value copy() const { return retain(ctx_, value_); }
  [[nodiscard]] JSValueConst get() const noexcept { return value_; }
  [[nodiscard]] JSValue release() noexcept { return std::exchange(value_, JS_UNDEFINED); }
  [[nodiscard]] JSContext* context() const { return ctx_; }
  [[nodiscard]] bool is_undefined() const { return JS_IsUndefined(value_) != 0; }
  [[nodiscard]] bool is_object() const { return JS_IsObject(value_) != 0; }

  [[nodiscard]] Value operator[](const char* name) const { return adopt(ctx_, JS_GetPropertyStr(ctx_, value_, name)); }
  [[nodiscard]] Value at(std::uint32_t index) const { return adopt(ctx_, JS_GetPropertyUint32(ctx_, value_, index)); }
  // Defines an own property, whatever setters there are.
  void set(const char* name, Value value, int flags = JS_PROP_C_W_E) const;
  void set_at(std::uint32_t index, Value value) const;

  Value call(std::initializer_list<JSValueConst> arguments = {}, JSValueConst self = JS_UNDEFINED) const;
  Value call_method(const char* name, std::initializer_list<JSValueConst> arguments = {}) const {
    return (*this)[name].call(arguments, value_);
  }

  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] double to_number() const;
  [[nodiscard]] bool to_bool() const { return JS_ToBool(ctx_, value_) > 0; }

 private:
  Value(JSContext* ctx, JSValue value)
      : ctx_(ctx), runtime_(JS_VALUE_HAS_REF_COUNT(value) ? JS_GetRuntime(ctx) : nullptr), value_(value) {}

  JSContext* ctx_ = nullptr;
  // A finalizer can free a value after the context has gone.
  JSRuntime* runtime_ = nullptr;
  JSValue value_ = JS_UNDEFINED;
};

// A value as UTF-8, borrowed from the engine where it can be. A lone surrogate keeps its three bytes.
class Utf8 {
 public:
  Utf8(JSContext* ctx, JSValueConst value) : ctx_(ctx), data_(JS_ToCStringLen(ctx, &size_, value)) {
    if (data_ == nullptr) throw Thrown{};
  }
  Utf8(const Utf8&) = delete;
  Utf8& operator=(const Utf8&) = delete;
  ~Utf8() { JS_FreeCString(ctx_, data_); }

  [[nodiscard]] std::string_view view() const { return {data_, size_}; }

 private:
  JSContext* ctx_;
  std::size_t size_ = 0;
  const char* data_;
};

// Appends engine text as valid UTF-8, with U+FFFD for each lone surrogate.
void append_well_formed(std::string& to, std::string_view text);

// The bytes of a typed array or an ArrayBuffer. They move if script runs.
std::span<char> bytes_of(JSContext* ctx, JSValueConst view);

inline void check(int status) {
  if (status < 0) throw Thrown{};
}

}  // namespace phaseloop::js
