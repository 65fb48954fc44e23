// What can be said of a run only once it is over.
#pragma once

#include "core/trace/recording.hpp"

namespace phaseloop::trace {

// For a run that ended by itself. Adds a note for each timer, immediate and message that never had its turn.
void note_what_was_left(Recording& recording, bool is_node);

// An ordinary task that got ahead of an older one of low priority did not run in posting order.
void credit_priorities(Recording& recording);

// For a run that a limit stopped. Drops all but the start of the stretch in which the same steps come again and again.
void abridge(Recording& recording);

}  // namespace phaseloop::trace
