#include "app/analysis/traces/documents.hpp"

#include "app/analysis/traces/trace_json.hpp"

namespace phaseloop::app {

TextStream trace_document(const TracedRun& run) {
  return json_object_stream([&run](JsonWriter& json) { write_trace_members(json, run); });
}

TextStream explain_view(const TracedRun& run) {
  return json_object_stream([&run](JsonWriter& json) {
    write_view_members(json, "explain", run.recording.sources.front().file);
    json.key("trace").object([&] { write_trace_members(json, run); });
  });
}

TextStream races_view(const Exploration& exploration) {
  return json_object_stream([&exploration](JsonWriter& json) {
    write_view_members(json, "races", exploration.requests.front().script.name);
    json.key("races").object([&] { write_traced_races_members(json, exploration); });
  });
}

}  // namespace phaseloop::app
