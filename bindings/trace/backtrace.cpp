#include "bindings/trace/backtrace.hpp"

#include <charconv>
#include <ranges>

namespace phaseloop::js {
namespace {

constexpr std::size_t most_frames = 64;

BacktraceFrame parse_frame(std::string_view text) {
  BacktraceFrame frame;
  if (const std::size_t open = text.find(" ("); open != std::string_view::npos && text.ends_with(')')) {
    frame.name = text.substr(0, open);
    text = text.substr(open + 2, text.size() - open - 3);
  }
  if (frame.name == "<anonymous>" || frame.name == "<eval>") frame.name = {};
  const std::size_t before_column = text.rfind(':');
  if (before_column == std::string_view::npos) return frame;
  const std::size_t before_line = text.substr(0, before_column).rfind(':');
  frame.file = text.substr(0, before_line);
  std::from_chars(text.data() + before_line + 1, text.data() + before_column, frame.line);
  return frame;
}

}  // namespace

std::vector<BacktraceFrame> parse_backtrace(std::string_view backtrace) {
  constexpr std::string_view lead = "    at ";
  std::vector<BacktraceFrame> frames;
  for (const auto piece : std::views::split(backtrace, '\n') | std::views::take(most_frames)) {
    const std::string_view line(piece);
    if (line.starts_with(lead)) frames.push_back(parse_frame(line.substr(lead.size())));
  }
  return frames;
}

}  // namespace phaseloop::js
