#pragma once

#include <string>

#include "app/explain/traced_run.hpp"
#include "app/options.hpp"
#include "app/text.hpp"

namespace phaseloop::app {

// The run by turn and phase, followed by the rules that it names.
std::string timeline(const TracedRun& run, const ExplainOptions& options, const Terminal& terminal);

}  // namespace phaseloop::app
