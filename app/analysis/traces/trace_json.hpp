#pragma once

#include "app/analysis/exploration.hpp"
#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/json.hpp"

namespace phaseloop::app {

// A `Trace` of app/viewer/trace_format.ts.
Json trace_json(const TracedRun& run);

// A `TracedRaces`. It runs the script again for each order, so later orders of a long list go without a trace.
Json traced_races_json(const Exploration& exploration);

// What every `ViewerDocument` starts with.
Json viewer_document(std::string_view view, std::string_view file);

// The Trace Event Format, which Perfetto and Chrome's performance panel open.
Json chrome_trace_json(const TracedRun& run);

}  // namespace phaseloop::app
