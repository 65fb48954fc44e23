#include "app/analysis/traces/documents.hpp"

#include "app/analysis/traces/trace_json.hpp"

namespace phaseloop::app {

TextStream trace_document(const TracedRun& run) {
  return json_object_stream([&run](JsonWriter& json) { write_trace_members(json, run); });
}

}  // namespace phaseloop::app
