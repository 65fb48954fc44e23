// Names the two pieces of work whose order decides a failure. It fails when the first comes before the second.
#pragma once

#include <span>
#include <vector>

#include "app/commands/hunt/trials.hpp"

namespace phaseloop::app::hunt {

// For a failure that takes `delay` at `place`, in the run of `works`.
std::vector<Work> racing_pair(const Place& place, int delay, std::span<const Work> works);

// For one that takes none. Empty if the two runs called back in the same order.
std::vector<Work> racing_pair(std::span<const Work> passing, std::span<const Work> failing);

}  // namespace phaseloop::app::hunt
