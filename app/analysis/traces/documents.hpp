// One run as JSON text.
#pragma once

#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// A `Trace` of app/viewer/trace_format.ts.
TextStream trace_document(const TracedRun& run);

// The Trace Event Format, which Perfetto and Chrome's performance panel open.
TextStream chrome_trace_document(const TracedRun& run);

}  // namespace phaseloop::app
