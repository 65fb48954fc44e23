#pragma once

#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/json_writer.hpp"

namespace phaseloop::app {

// Each writes the members of an object of app/viewer/trace_format.ts, so that its caller can add more.

// A `Trace`.
void write_trace_members(JsonWriter& json, const TracedRun& run);

// What every `ViewerDocument` starts with.
void write_view_members(JsonWriter& json, std::string_view view, std::string_view file);

}  // namespace phaseloop::app
