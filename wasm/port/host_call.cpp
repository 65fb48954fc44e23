#include "wasm/port/host_call.hpp"

#include <csignal>
#include <cstddef>

#include "wasm/port/imports.hpp"

namespace phaseloop::wasm {

Words ask_host_with(std::string_view service, std::span<const std::string_view> words) {
  Words reply(host_call(&service, words.data(), words.size()));
  for (std::size_t word = 0; word < reply.size(); ++word) {
    reply[word].resize(host_reply_size(word));
    host_copy_reply(word, reply[word].data());
  }
  if (const int signal = host_take_signal()) std::raise(signal);
  return reply;
}

}  // namespace phaseloop::wasm
