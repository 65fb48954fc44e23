#pragma once

// Tells which numbers in a program's output are times. A number is one if it grows or shrinks, in some unit, by just
// the delay that is added where the script looks at the clock.

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/loop/outcome.hpp"

namespace phaseloop {

class PrintedTimes {
 public:
  static constexpr std::array<Millis, 3> trial_delays{6, 11, 19};

  // Equal for outputs that differ in their numbers alone.
  static std::uint64_t shape_of(std::string_view output);

  // `delayed` has, for each look at the clock in the run that printed `output`, the output with each of `trial_delays`.
  void learn(std::string_view output, std::span<const std::string> delayed);
  [[nodiscard]] std::vector<TextRange> find_in(std::string_view output) const;

 private:
  // The hash of a line without its numbers, and which number of that line it is.
  using Slot = std::pair<std::uint64_t, std::size_t>;
  // Lines of one form need not all hold a time, least of all those that hold nothing but a number.
  struct Evidence {
    std::set<std::size_t> lines_with_a_time;
    std::set<std::string, std::less<>> other_values;
  };

  std::map<Slot, Evidence> slots_;
};

}  // namespace phaseloop
