// native:engine: what script cannot ask of QuickJS by itself.
#include <algorithm>
#include <array>
#include <bit>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

Value promise_state(Call& call) {
  static constexpr std::array names{"pending", "fulfilled", "rejected"};
  const auto state = static_cast<std::size_t>(JS_PromiseState(call.ctx, call[0]));
  Value result = Value::object(call.ctx);
  result.set("state", call.realm().string(state < names.size() ? names.at(state) : names.front()));
  Value value = Value::adopt(call.ctx, JS_PromiseResult(call.ctx, call[0]));
  call.realm().reword(value.get());
  result.set("value", std::move(value));
  return result;
}

// V8 is much slower on a text as soon as one of its letters is not ASCII.
void charge_utf8(const Call& call, std::string_view bytes, Rate if_ascii, Rate otherwise) {
  if (!call.realm().has_host() || !call.host().has_rates()) return;
  const bool is_ascii = std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  call.host().spend_on(is_ascii ? if_ascii : otherwise, static_cast<double>(bytes.size()));
}

Value encode_utf8(Call& call) {
  std::string bytes;
  append_well_formed(bytes, Utf8(call.ctx, call[0]).view());
  charge_utf8(call, bytes, Rate::from_ascii, Rate::from_utf8);
  return Value::bytes(call.ctx, bytes);
}

// The length of the longest start of `text` that could begin one character, and whether that is a whole one.
std::pair<std::size_t, bool> scan_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0xC2 || lead > 0xF4) return {1, lead < 0x80};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  // The second byte's range rules out overlong forms, surrogates, and anything past U+10FFFF.
  unsigned lowest = 0x80;
  unsigned highest = 0xBF;
  if (lead == 0xE0) lowest = 0xA0;
  if (lead == 0xF0) lowest = 0x90;
  if (lead == 0xED) highest = 0x9F;
  if (lead == 0xF4) highest = 0x8F;
  std::size_t size = 1;
  for (; size < std::min(length, text.size()); ++size) {
    const auto byte = static_cast<unsigned char>(text[size]);
    if (byte < std::exchange(lowest, 0x80) || byte > std::exchange(highest, 0xBF)) break;
  }
  return {size, size == length};
}

// QuickJS lets surrogates through and merges broken sequences, where the Encoding Standard gives U+FFFD for each.
Value decode_utf8(Call& call) {
  const std::span<char> bytes = call.bytes(0);
  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest(bytes.data(), bytes.size()); !rest.empty();) {
    const auto [size, whole] = scan_character(rest);
    text += whole ? rest.substr(0, size) : "\uFFFD";
    rest.remove_prefix(size);
  }
  charge_utf8(call, text, Rate::to_latin1, Rate::to_utf8);
  return call.realm().string(text);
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
