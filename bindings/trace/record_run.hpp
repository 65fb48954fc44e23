#pragma once

#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"
#include "core/trace/recording.hpp"

namespace phaseloop::js {

struct RecordedRun {
  Outcome outcome;
  trace::Recording recording;
  // False if the script could tell the probes were there, which leaves the recording without names and lines.
  bool probed = true;
};

// Runs the script twice on the virtual clock. The first run is exactly that of `run_script`, and gives the order, the
// output and the times. The second, with probes and on the first one's clock readings, gives names, lines and stacks.
RecordedRun record_run(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds);

}  // namespace phaseloop::js
