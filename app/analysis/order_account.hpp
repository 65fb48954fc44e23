// An order as both the terminal and the page tell it. All its text is safe for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/analysis/exploration.hpp"

namespace phaseloop::app {

// "Race", "it fails when…"
struct Fact {
  std::string label;
  std::string text;
};

// Where an order leaves the typical one.
struct OrderParting {
  // Of the output, from 0.
  std::size_t line = 0;
  // At line 1, "timeout" comes before "immediate"
  std::string heading;
};
OrderParting parting_of(const Outcome& outcome, const Outcome& typical);

// For any order but the typical one. Runs the script again.
std::vector<std::string> causes_of(const js::RunRequest& request, const FoundOrder& order);

// For an exploration whose last order is a failure after one long delay.
std::vector<Fact> facts_about_long_delay(const Exploration& exploration);

// A line of `Outcome::out_without_times`, in quotes and cut if it is long.
std::string quote_line(std::string_view compared);

// "exits with code 1"
std::string describe_ending(const Outcome& outcome);

}  // namespace phaseloop::app
