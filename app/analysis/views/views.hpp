// Each a `ViewerDocument` of app/viewer/trace_format.ts, for viewer_page. They refer to what they are made from.
#pragma once

#include <span>

#include "app/analysis/comparison/comparison.hpp"
#include "app/analysis/flaky/test_report.hpp"
#include "app/analysis/views/traced_orders.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// `run` is that of `replay`. `why` is null without --why.
TextStream explain_view(const TracedRun& run, const Replay& replay, Json why, const Options& options);

// `tests` is empty for a script.
TextStream races_view(const Exploration& exploration, std::span<const ReportedTest> tests, ViewSettings settings);

TextStream compare_view(const Comparison& comparison, ViewSettings settings);

}  // namespace phaseloop::app
