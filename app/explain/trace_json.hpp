#pragma once

#include "app/explain/traced_run.hpp"
#include "app/json.hpp"

namespace phaseloop::app {

inline constexpr int trace_version = 1;

// A `Trace` of app/viewer/trace_format.ts.
Json trace_json(const TracedRun& run);

// The Trace Event Format, which Perfetto and Chrome's performance panel open.
Json chrome_trace_json(const TracedRun& run);

}  // namespace phaseloop::app
