// The orders of a comparison, side by side.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "app/analysis/comparison/comparison.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

// One order of one group of hosts. All its text is safe for a terminal.
struct Column {
  // Empty if they are those of the column before.
  std::string hosts;
  // "always", "typically, of 3 orders", "lacks setImmediate".
  std::string frequency;
  // Its output, and then how it ends if there is anything to say.
  std::vector<std::string> cells;
  // The cells in which a difference begins.
  std::set<std::size_t> marked;
};

// Each group's typical order and those that the differences name. Unless `whole`, long outputs are cut down to the
// lines around the differences.
std::vector<Column> columns_of(const Comparison& comparison, bool whole);

// Stacked, if the columns do not fit side by side.
std::string terminal_table(const std::vector<Column>& columns, const Terminal& terminal);
std::string markdown_table(const std::vector<Column>& columns);

// As text that Markdown shows as it is.
std::string escape_markdown(std::string_view text);

}  // namespace phaseloop::app
