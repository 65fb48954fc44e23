#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace phaseloop {

// How many threads libuv would give its pool if it started it now.
inline std::size_t pool_size_setting() {
  constexpr long usual = 4;
  constexpr long most = 1024;
  const char* setting = std::getenv("UV_THREADPOOL_SIZE");
  return static_cast<std::size_t>(std::clamp(setting == nullptr ? usual : std::strtol(setting, nullptr, 10), 1L, most));
}

constexpr std::size_t threads_for_slow_work(std::size_t pool_size) { return (pool_size + 1) / 2; }

}  // namespace phaseloop
