#pragma once

#include "app/analysis/exploration.hpp"

namespace phaseloop::app {

// As `explore`, but also tries one delay of up to --stretch, in search of a failure or a hang. Once it has one, it does
// not use up its time.
Exploration explore_for_failures(const Options& options, const js::Script& script, const HostChoice& host);

}  // namespace phaseloop::app
