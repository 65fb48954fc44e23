// How a preloaded library finds the C library's functions, and Node's.
#pragma once

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace phaseloop::shim {

// The definition that `name` would have without the shim, looked up once for each function.
template <auto& Function>
auto* original(const char* name) {
  static constinit std::atomic<void*> address = nullptr;
  if (address == nullptr) address = dlsym(RTLD_NEXT, name);
  return reinterpret_cast<decltype(&Function)>(address.load());
}

// The machine code of one of the functions that Node exports.
struct Code {
  static Code of(const char* name) {
    void* start = dlsym(RTLD_DEFAULT, name);
    Dl_info info{};
    void* symbol = nullptr;
    if (start == nullptr || dladdr1(start, &info, &symbol, RTLD_DL_SYMENT) == 0 || symbol == nullptr) return {};
    return {.start = reinterpret_cast<std::uintptr_t>(start), .size = static_cast<ElfW(Sym)*>(symbol)->st_size};
  }

  // Whether it is among the nearest callers.
  [[nodiscard, gnu::always_inline]] bool is_calling() const {
    std::array<void*, 6> callers{};
    backtrace(callers.data(), callers.size());
    return std::ranges::any_of(
        callers, [this](void* caller) { return reinterpret_cast<std::uintptr_t>(caller) - start < size; });
  }

  std::uintptr_t start = 0;
  std::size_t size = 0;
};

}  // namespace phaseloop::shim
