#include "app/analysis/piped_input.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace phaseloop::app {
namespace {

constexpr int longest_silence_ms = 1000;

// Reading takes the input away from whatever else in a shell loop is meant to have it, so it needs a reason.
bool mentions_input(std::string_view source) {
  constexpr auto signs = std::to_array<std::string_view>({"stdin", "openStdin", "Sync(0", "readFile(0", "read(0"});
  return std::ranges::any_of(signs, [source](std::string_view sign) { return source.contains(sign); });
}

SavedInput read_to_end(std::size_t limit) {
  struct stat status{};
  if (isatty(STDIN_FILENO) != 0 || fstat(STDIN_FILENO, &status) != 0) return {};
  std::string bytes;
  std::array<char, 1U << 16U> buffer{};
  for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN}; bytes.size() <= limit;) {
    if (poll(&input, 1, longest_silence_ms) <= 0) break;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 || (count == 0 && bytes.empty())) break;
    if (count == 0)
      return {.bytes = std::make_shared<std::string>(std::move(bytes)), .is_file = S_ISREG(status.st_mode)};
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return {};
}

}  // namespace

js::Script with_piped_input(js::Script script, const js::Limits& limits) {
  if (!mentions_input(script.source)) return script;
  static const SavedInput input = read_to_end(limits.source_bytes);
  script.input = input;
  return script;
}

}  // namespace phaseloop::app
