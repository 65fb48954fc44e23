#include "app/analysis/traces/documents.hpp"

#include "app/analysis/traces/trace_json.hpp"

namespace phaseloop::app {

std::string trace_document(const TracedRun& run) { return dump_json(trace_json(run)); }

std::string explain_view(const TracedRun& run) {
  Json view = viewer_document("explain", run.recording.sources.front().file);
  view["trace"] = trace_json(run);
  return dump_json(view);
}

std::string races_view(const Exploration& exploration) {
  Json view = viewer_document("races", exploration.requests.front().script.name);
  view["races"] = traced_races_json(exploration);
  return dump_json(view);
}

std::string chrome_trace_document(const TracedRun& run) { return dump_json(chrome_trace_json(run)); }

}  // namespace phaseloop::app
