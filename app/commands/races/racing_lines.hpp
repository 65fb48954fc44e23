#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace phaseloop::app {

using Lines = std::vector<std::string_view>;

// How many lines two outputs share at their start, and, beyond those, at their end.
struct SharedEnds {
  std::size_t head = 0;
  std::size_t tail = 0;
};
SharedEnds shared_ends(const Lines& first, const Lines& second);

// Two lines of the typical output that some order prints the other way round, one straight after the other.
struct RacingPair {
  std::size_t usually_first = 0;
  std::size_t usually_second = 0;
  // The first such order.
  std::size_t order = 0;
};

// What varies among many orders, without listing them.
struct RacingLines {
  SharedEnds fixed;
  // For each line that can come early, only the nearest line that it overtakes.
  std::vector<RacingPair> pairs;
  // Lines that some orders print and others do not.
  Lines optional_lines;
};

// The typical output comes first.
RacingLines find_racing_lines(std::span<const Lines> outputs);

}  // namespace phaseloop::app
