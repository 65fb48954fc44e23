// native:engine: what script cannot ask of QuickJS by itself.
#include <array>

#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

Value promise_state(Call& call) {
  static constexpr std::array names{"pending", "fulfilled", "rejected"};
  const auto state = static_cast<std::size_t>(JS_PromiseState(call.ctx, call[0]));
  Value result = Value::object(call.ctx);
  result.set("state", call.realm().string(state < names.size() ? names.at(state) : names.front()));
  result.set("value", Value::adopt(call.ctx, JS_PromiseResult(call.ctx, call[0])));
  return result;
}

Value encode_utf8(Call& call) {
  std::string bytes;
  append_well_formed(bytes, Utf8(call.ctx, call[0]).view());
  return Value::bytes(call.ctx, bytes);
}

Value decode_utf8(Call& call) {
  const std::span<char> bytes = call.bytes(0);
  return call.realm().string({bytes.data(), bytes.size()});
}

Value detach_buffer(Call& call) {
  JS_DetachArrayBuffer(call.ctx, call[0]);
  return {};
}

const NativeModule engine_module("native:engine", [](Realm& /*realm*/, const Value& exports) {
  define<promise_state>(exports, "promiseState");
  define<encode_utf8>(exports, "encodeUtf8");
  define<decode_utf8>(exports, "decodeUtf8");
  define<detach_buffer>(exports, "detach");
});

}  // namespace
}  // namespace phaseloop::js
