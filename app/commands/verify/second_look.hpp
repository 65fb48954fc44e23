// Looking for just the orders that were observed but not predicted.
#pragma once

#include "app/analysis/exploration.hpp"
#include "app/commands/verify/tally.hpp"

namespace phaseloop::app {

inline constexpr Millis widest_jitter = 1000;
inline constexpr int widest_delays = 20;

// Adds those that it finds to the tally. A real machine can stall for longer than the exploration's bounds allow, so
// if it `may_widen` them, it goes up to the two above.
void take_second_look(const Exploration& exploration, bool may_widen, Tally& tally);

}  // namespace phaseloop::app
