#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace phaseloop::fuzz {

// libFuzzer keeps the input of a run that aborts.
inline void require(bool holds) {
  if (!holds) std::abort();
}

void try_input(std::string_view input);

}  // namespace phaseloop::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): each fuzzer is a single file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  phaseloop::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
