#pragma once

#include <vector>

#include "app/analysis/comparison/comparison.hpp"

namespace phaseloop::app {

// Why the two orders of a difference part.
std::vector<Reason> find_reasons(const Comparison& comparison, const Difference& difference);

// For a difference that has its reasons. Of stretches that the same code prints, only the first is given.
std::vector<DifferingPart> find_parts(const Comparison& comparison, const Difference& difference);

}  // namespace phaseloop::app
