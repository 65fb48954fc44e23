#include "app/analysis/traces/traced_run.hpp"

#include <format>
#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "bindings/trace/record_run.hpp"

namespace phaseloop::app {
namespace {

std::string describe_cut(const trace::Recording& recording, trace::Bounds bounds) {
  if (recording.cut == trace::Cut::steps) {
    return "The trace is cut after " + count_of(bounds.steps, "step") + "; --max-steps keeps more.";
  }
  return std::format(
      "The trace is cut at step {}, where it reached its limit of {} MB; explain --max-trace keeps more.",
      recording.steps.size(), bounds.bytes >> 20U);
}

}  // namespace

TracedRun trace_run(const js::RunRequest& request, const Schedule& schedule, trace::Bounds bounds) {
  js::RecordedRun recorded = js::record_run(request, schedule, bounds);
  std::vector<std::string> notices;
  if (recorded.recording.cut != trace::Cut::none) notices.push_back(describe_cut(recorded.recording, bounds));
  if (is_limit(recorded.outcome.stop)) notices.push_back(describe_stop(recorded.outcome, request));
  if (!recorded.probed) {
    notices.emplace_back(
        "Names, lines and call stacks are missing. With the probes that find them the script runs too long or "
        "differently, as one does that prints its own functions, so this trace is of a run without.");
  }
  return {.host = request.host.name,
          .profile = request.host,
          .schedule = token_for(request, schedule, recorded.outcome),
          .outcome = std::move(recorded.outcome),
          .recording = std::move(recorded.recording),
          .notices = std::move(notices)};
}

}  // namespace phaseloop::app
