// Orders with their traces, as app/viewer/trace_format.ts describes them. All this runs the script again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "app/analysis/exploration.hpp"
#include "app/analysis/traces/traced_run.hpp"
#include "app/cli/json_writer.hpp"

namespace phaseloop::app {

struct ViewSettings {
  // The command that replays a token.
  std::function<std::string(const std::string& token)> replay;
  trace::Bounds bounds{.abridge_endless = true};
  // The playground asks for the trace of a later order when it is picked.
  std::size_t most_traced = SIZE_MAX;
  // For a lesson: why each line comes before each later one.
  bool with_reasons = false;
};

// `options` and `script` must outlive it.
ViewSettings view_settings(const Options& options, const js::Script& script);

// The members of a `TracedOrder`, but for its trace. `typical` is null if `run` is the typical run.
void write_order_members(JsonWriter& json, const js::RunRequest& request, const FoundOrder& order, const TracedRun& run,
                         const TracedRun* typical, const ViewSettings& settings);

// The members of a `TracedRaces`, but for its failures.
void write_traced_races_members(JsonWriter& json, const Exploration& exploration, const ViewSettings& settings);

}  // namespace phaseloop::app
