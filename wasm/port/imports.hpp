// The functions that wasm/host/ supplies, apart from the C library's system calls.
#pragma once

#include <cstddef>
#include <ctime>
#include <string_view>

// The linter reads this for another target.
#ifdef __wasm__
#define PHASELOOP_IMPORTED [[clang::import_module("host")]]
#else
#define PHASELOOP_IMPORTED
#endif

extern "C" {

// Gives the number of words in the reply, which the next two then read.
PHASELOOP_IMPORTED std::size_t host_call(const std::string_view* service, const std::string_view* words, std::size_t count);
PHASELOOP_IMPORTED std::size_t host_reply_size(std::size_t word);
PHASELOOP_IMPORTED void host_copy_reply(std::size_t word, char* into);
// 0 if none has come.
PHASELOOP_IMPORTED int host_take_signal();
// On failure, gives the error's number, negated.
PHASELOOP_IMPORTED int host_real_path(const char* path, char* into, std::size_t room);
PHASELOOP_IMPORTED std::clock_t host_processor_time();
}
