// Why one printed line comes before another: the answer of `explain --why`, and a lesson's to a wrong prediction.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/analysis/traces/ancestry.hpp"
#include "app/analysis/traces/traced_run.hpp"

namespace phaseloop::app {

struct DecidingRule {
  // None if one line leads to the other, or one step prints both.
  std::vector<Rule> rules;
  // What happened, and then the sentence of each rule.
  std::string text;
};

// "from a.js:3", or where there is only one file "from line 3".
enum class PlaceNames : std::uint8_t { with_file, line_only };

// "a" is printed by setTimeout from line 3, in the timers phase.
std::string printer_in_words(const TracedRun& run, const PrintedLine& line);

// `first` is printed before `second`.
DecidingRule deciding_rule(const TracedRun& run, const PrintedLine& first, const PrintedLine& second, PlaceNames names);

}  // namespace phaseloop::app
