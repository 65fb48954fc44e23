#pragma once

#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/options.hpp"
#include "app/cli/text.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// The run by turn and phase, followed by the rules that it names.
TextStream timeline(const TracedRun& run, const ExplainOptions& options, const Terminal& terminal);

}  // namespace phaseloop::app
