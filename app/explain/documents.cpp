#include "app/explain/documents.hpp"

#include "app/explain/trace_json.hpp"

namespace phaseloop::app {
namespace {

Json view_of(std::string_view view, std::string_view file) {
  return {{"version", trace_version}, {"view", view}, {"file", file}};
}

}  // namespace

std::string trace_document(const TracedRun& run) { return dump_json(trace_json(run)); }

std::string explain_view(const TracedRun& run) {
  Json view = view_of("explain", run.recording.sources.front().file);
  view["trace"] = trace_json(run);
  return dump_json(view);
}

std::string chrome_trace_document(const TracedRun& run) { return dump_json(chrome_trace_json(run)); }

}  // namespace phaseloop::app
