#pragma once

#include <vector>

#include "app/commands/compare/comparison.hpp"

namespace phaseloop::app {

// Why the two orders of a difference part.
std::vector<Reason> find_reasons(const Comparison& comparison, const Difference& difference);

}  // namespace phaseloop::app
