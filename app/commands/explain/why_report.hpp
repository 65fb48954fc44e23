#pragma once

#include <string>

#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/json.hpp"
#include "app/cli/options.hpp"

namespace phaseloop::app {

struct WhyAnswer {
  // For the terminal.
  std::string text;
  // `Why` of app/viewer/trace_format.ts.
  Json json;
};

// Answers `--why A B` about a run of `request`. It searches the host's other orders to tell a guarantee from a race.
// Throws UsageError if the run does not print both lines.
WhyAnswer answer_why(const TracedRun& run, const js::RunRequest& request, const Options& options);

}  // namespace phaseloop::app
