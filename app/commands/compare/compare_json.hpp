#pragma once

#include "app/cli/text_stream.hpp"
#include "app/commands/compare/comparison.hpp"

namespace phaseloop::app {

// What `compare --json` prints.
TextStream compare_document(const Comparison& comparison, const Options& options);

// A `ViewerDocument` of app/viewer/trace_format.ts, for viewer_page.
TextStream compare_view(const Comparison& comparison);

}  // namespace phaseloop::app
