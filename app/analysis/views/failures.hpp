#pragma once

#include <span>

#include "app/analysis/flaky/test_report.hpp"

namespace phaseloop::app {

// `Failure[]` of app/viewer/trace_format.ts: the tests that fail, or for a script the first order that does although
// another does not.
Json failures_json(const Exploration& exploration, std::span<const ReportedTest> tests);

}  // namespace phaseloop::app
