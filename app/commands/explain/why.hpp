// `explain --why A B`: why one printed line comes before another.
#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "app/analysis/traces/ancestry.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

struct LinePair {
  PrintedLine first;
  PrintedLine second;
  // They were asked for the other way round.
  bool swapped = false;
  // Which line of the output the first is, from 0.
  std::size_t first_index = 0;
};

// Finds each line by its whole text, or else by a part that only one line has. The error is a message for the user.
std::expected<LinePair, std::string> find_lines(const trace::Recording& recording, std::string_view a,
                                                std::string_view b);

enum class PairOrder { kept, flipped, incomplete };

// How another run's output orders the same two lines.
PairOrder order_in(std::string_view output, const LinePair& lines);

// The steps that lead to each line from where their histories part, each with its rule.
std::string chains_of_rules(const trace::Recording& recording, const LinePair& lines, const Terminal& terminal);

}  // namespace phaseloop::app
