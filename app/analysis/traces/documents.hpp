// The documents of app/viewer/trace_format.ts, as JSON text.
#pragma once

#include <string>

#include "app/analysis/exploration.hpp"
#include "app/analysis/traces/traced_run.hpp"

namespace phaseloop::app {

// A `Trace`.
std::string trace_document(const TracedRun& run);

// Each a `ViewerDocument`, for viewer_page.
std::string explain_view(const TracedRun& run);
std::string races_view(const Exploration& exploration);

// The Trace Event Format, which Perfetto opens.
std::string chrome_trace_document(const TracedRun& run);

}  // namespace phaseloop::app
