#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace phaseloop::app {

// What a real run printed, with gaps where no prediction could be expected to have the same text.
class Pattern {
 public:
  // The browser's page prints this in place of an object.
  static constexpr std::string_view gap = "\uFFFC";

  Pattern(std::string out, int exit_code) : text_(std::move(out)), exit_code_(exit_code) {}

  // Makes gaps of the numbers in every other line. So a duration may differ, while "timer 1" keeps its number.
  void keep_numbers_only_in(const std::set<std::string_view>& lines);

  [[nodiscard]] bool fits(std::string_view out, std::optional<int> exit_code) const;
  [[nodiscard]] std::string_view fixed_start() const { return std::string_view(text_).substr(0, text_.find(gap)); }

 private:
  std::string text_;
  int exit_code_;
};

// Whether a script's text names a clock, a random source or the like.
bool may_print_varying_numbers(std::string_view source);

}  // namespace phaseloop::app
