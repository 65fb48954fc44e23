#pragma once

// --expect: a quoted answer, held against the orders that can happen.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::app {

struct Expectation {
  std::vector<std::string> words;
  // It ended in "...", so anything may follow.
  bool open_ended = false;
};

// Spaces, commas and line ends all separate.
Expectation parse_expectation(std::string_view text);

enum class Frequency : std::uint8_t { always, sometimes, never, unknown };
std::string_view name_of(Frequency frequency);

struct Verdict {
  Frequency frequency = Frequency::never;
  // The first output that fits, or if none does, the first of those that fit longest.
  std::size_t order = 0;
  std::size_t fitting_orders = 0;
  // If none fits: how many words do, which was expected next (none for the end), and which can come
  // there (an empty one for the end).
  std::size_t matched = 0;
  std::optional<std::string> expected;
  std::vector<std::string> possible;
};

Verdict judge(const Expectation& expectation, std::span<const std::string_view> outputs);

// Where an answer that fits no output goes wrong: "after '1 2' comes '3', not '4'".
std::string describe_mismatch(const Expectation& expectation, const Verdict& verdict);

}  // namespace phaseloop::app
