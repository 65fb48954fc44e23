// Calls from the engine to the JavaScript around it. Both ways, a message is a list of byte strings.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::wasm {

using Words = std::vector<std::string>;

// The services are those of wasm/host/services.ts. A signal that came meanwhile is raised before this returns.
Words ask_host_with(std::string_view service, std::span<const std::string_view> words);

inline std::string_view as_word(std::string_view bytes) { return bytes; }

template <typename Number>
  requires std::is_arithmetic_v<Number>
std::string as_word(Number number) {
  return std::to_string(number);
}

Words ask_host(std::string_view service, const auto&... words) {
  return ask_host_with(service, std::vector<std::string_view>{as_word(words)...});
}

inline std::int64_t as_integer(const std::string& word) { return std::stoll(word); }

}  // namespace phaseloop::wasm
