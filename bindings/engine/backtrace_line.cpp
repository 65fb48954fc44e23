#include "bindings/engine/backtrace_line.hpp"

#include <ranges>

namespace phaseloop::js {

CallerLines caller_lines(std::string_view stack) {
  std::string in_package;
  for (const auto piece : std::views::split(stack, '\n')) {
    std::string_view frame(piece);
    const std::size_t at = frame.find("at ");
    if (at == std::string_view::npos || frame.find_first_not_of(' ') != at) continue;
    const std::size_t open = frame.ends_with(')') ? frame.find(" (") : std::string_view::npos;
    frame = open == std::string_view::npos ? frame.substr(at + 3) : frame.substr(open + 2, frame.size() - open - 3);
    const std::size_t column = frame.rfind(':');
    if (column == std::string_view::npos || frame.starts_with("bindings/") || frame.starts_with("npm:")) continue;
    if (!frame.contains("/node_modules/")) return {.user = std::string(frame.substr(0, column)), .package = in_package};
    if (in_package.empty()) in_package = frame.substr(0, column);
  }
  return {.package = in_package};
}

std::string first_user_line(std::string_view stack) {
  const CallerLines lines = caller_lines(stack);
  return lines.user.empty() ? lines.package : lines.user;
}

}  // namespace phaseloop::js
