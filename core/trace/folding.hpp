#pragma once

#include "core/trace/recording.hpp"

namespace phaseloop::trace {

// Each step starts out `inside` whoever queued it. This takes that away from the steps that ran the user's code or
// printed, and from each callback whose drain holds such a step, as that callback is why the step ran when it did.
void unfold_steps_that_matter(Recording& recording);

// Every run on Node ends with beforeExit and exit, which are no callbacks unless the script listens.
void drop_unheard_exit_events(Recording& recording);

}  // namespace phaseloop::trace
