#pragma once

#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/options.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// Answers `--why A B` about a run of `request`, as text or, with --json, as JSON. It searches the host's other orders
// to tell a guarantee from a race. Throws UsageError if the run does not print both lines.
TextStream answer_why(const TracedRun& run, const js::RunRequest& request, const Options& options);

}  // namespace phaseloop::app
