#include "bindings/engine/value.hpp"

#include <array>

namespace phaseloop::js {

Value Value::bytes(JSContext* ctx, std::span<const char> bytes) {
  const Value buffer =
      adopt(ctx, JS_NewArrayBufferCopy(ctx, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
  std::array<JSValueConst, 3> arguments{buffer.get(), JS_UNDEFINED, JS_UNDEFINED};
  return adopt(ctx, JS_NewTypedArray(ctx, arguments.size(), arguments.data(), JS_TYPED_ARRAY_UINT8));
}

void Value::set(const char* name, Value value, int flags) const {
  check(JS_DefinePropertyValueStr(ctx_, value_, name, value.release(), flags));
}

void Value::set_at(std::uint32_t index, Value value) const {
  check(JS_DefinePropertyValueUint32(ctx_, value_, index, value.release(), JS_PROP_C_W_E));
}

Value Value::call(std::initializer_list<JSValueConst> arguments, JSValueConst self) const {
  // JS_Call copies the arguments before it changes any.
  return adopt(ctx_, JS_Call(ctx_, value_, self, static_cast<int>(arguments.size()),
                             const_cast<JSValueConst*>(arguments.begin())));
}

std::string Value::to_string() const { return std::string(Utf8(ctx_, value_).view()); }

double Value::to_number() const {
  double number = 0;
  check(JS_ToFloat64(ctx_, &number, value_));
  return number;
}

void append_well_formed(std::string& to, std::string_view text) {
  std::size_t at = to.size();
  to += text;
  while ((at = to.find('\xED', at)) != std::string::npos && at + 2 < to.size()) {
    if (static_cast<unsigned char>(to[at + 1]) >= 0xA0) to.replace(at, 3, "\uFFFD");
    at += 3;
  }
}

std::span<char> bytes_of(JSContext* ctx, JSValueConst view) {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t whole = 0;
  const JSValue buffer = JS_GetTypedArrayBuffer(ctx, view, &offset, &length, nullptr);
  const bool is_view = JS_IsException(buffer) == 0;
  const Value owner = Value::adopt(ctx, is_view ? buffer : JS_GetException(ctx));
  std::uint8_t* data = JS_GetArrayBuffer(ctx, &whole, is_view ? buffer : view);
  if (data == nullptr) throw Thrown{};
  return {reinterpret_cast<char*>(data) + offset, is_view ? length : whole};
}

}  // namespace phaseloop::js
