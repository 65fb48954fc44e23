#include "app/commands/verify/pattern.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

std::string without_numbers(std::string_view line) {
  std::string shape;
  for (std::size_t digit = 0; (digit = line.find_first_of("0123456789")) != std::string_view::npos;) {
    shape.append(line.substr(0, digit)).append(Pattern::gap);
    line.remove_prefix(std::min(line.find_first_not_of("0123456789.", digit), line.size()));
  }
  return shape.append(line);
}

}  // namespace

void Pattern::keep_numbers_only_in(const std::set<std::string_view>& lines) {
  std::string loosened;
  for (const std::string_view line : split_lines(text_)) {
    loosened += (lines.contains(line) ? std::string(line) : without_numbers(line)) + "\n";
  }
  if (!text_.empty() && !text_.ends_with('\n')) loosened.pop_back();
  text_ = std::move(loosened);
}

bool Pattern::fits(std::string_view out, std::optional<int> exit_code) const {
  const std::string_view start = fixed_start();
  if (exit_code != exit_code_ || !out.starts_with(start)) return false;
  out.remove_prefix(start.size());
  std::string_view rest = std::string_view(text_).substr(start.size());
  if (rest.empty()) return out.empty();
  while (true) {
    rest.remove_prefix(gap.size());
    const std::string_view piece = rest.substr(0, rest.find(gap));
    if (piece.size() == rest.size()) return out.ends_with(piece);
    const std::size_t found = out.find(piece);
    if (found == std::string_view::npos) return false;
    out.remove_prefix(found + piece.size());
    rest.remove_prefix(piece.size());
  }
}

bool may_print_varying_numbers(std::string_view source) {
  constexpr std::array names{"Date",   "performance", "hrtime", "uptime",   "console.time",
                             "random", ".pid",        ".port",  "timeStamp"};
  return std::ranges::any_of(names, [&](std::string_view name) { return source.contains(name); });
}

}  // namespace phaseloop::app
