// The documents of app/viewer/trace_format.ts, as JSON text.
#pragma once

#include "app/analysis/exploration.hpp"
#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// A `Trace`.
TextStream trace_document(const TracedRun& run);

// Each a `ViewerDocument`, for viewer_page.
TextStream explain_view(const TracedRun& run);
TextStream races_view(const Exploration& exploration);

// The Trace Event Format, which Perfetto and Chrome's performance panel open.
TextStream chrome_trace_document(const TracedRun& run);

}  // namespace phaseloop::app
