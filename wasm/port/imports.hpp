// The functions that wasm/host/ supplies, apart from the C library's system calls.
#pragma once

#include <cstddef>
#include <ctime>
#include <string_view>

extern "C" {

// Gives the number of words in the reply, which the next two then read.
std::size_t host_call(const std::string_view* service, const std::string_view* words, std::size_t count);
std::size_t host_reply_size(std::size_t word);
void host_copy_reply(std::size_t word, char* into);
void host_note_print(int descriptor, const char* text, std::size_t size);
// 0 if none has come.
int host_take_signal();
// On failure, gives the error's number, negated.
int host_real_path(const char* path, char* into, std::size_t room);
std::clock_t host_processor_time();
}
