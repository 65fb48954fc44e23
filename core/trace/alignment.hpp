#pragma once

#include "core/trace/packing.hpp"

namespace phaseloop::trace {

// Probes show in two ways: they move the columns in a printed stack, and they blur the times between clock readings.
// This gives `probed` the output and times of `plain`, a recording of the same run without probes. It fails, and
// leaves `probed` of no use, if the two differ in any other way. A limit strikes the two at different points, so
// the last step of a run that was `stopped` need not agree. Probes add to a recording, so `probed` may be cut sooner.
[[nodiscard]] bool align(Recording& probed, const PackedRecording& plain, bool stopped);

}  // namespace phaseloop::trace
