#pragma once

#include <cstddef>
#include <vector>

#include "app/analysis/comparison/comparison.hpp"
#include "app/analysis/traces/traced_run.hpp"

namespace phaseloop::app {

// Why two runs, on hosts that no switch leads from one to the other, print differently from `line` on: a delay that
// one host made longer, or else the rule by which each host chose what to run there.
std::vector<Reason> reasons_from_traces(const TracedRun& first, const TracedRun& second, std::size_t line);

}  // namespace phaseloop::app
