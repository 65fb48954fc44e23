#include "app/analysis/traces/traced_run.hpp"

#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "bindings/trace/record_run.hpp"

namespace phaseloop::app {

TracedRun trace_run(const js::RunRequest& request, const Schedule& schedule, std::size_t most_steps) {
  js::RecordedRun recorded = js::record_run(request, schedule, most_steps);
  std::vector<std::string> notices;
  if (recorded.recording.cut) {
    notices.push_back("The trace is cut after " + count_of(most_steps, "step") + "; --max-steps keeps more.");
  }
  if (is_limit(recorded.outcome.stop)) notices.push_back(describe_stop(recorded.outcome, request));
  if (!recorded.probed) {
    notices.emplace_back(
        "Names, lines and call stacks are missing. With the probes that find them the script runs too long or "
        "differently, as one does that prints its own functions, so this trace is of a run without.");
  }
  return {.host = request.host.name,
          .profile = request.host,
          .schedule = token_for(request.host, schedule, recorded.outcome),
          .outcome = std::move(recorded.outcome),
          .recording = std::move(recorded.recording),
          .notices = std::move(notices)};
}

}  // namespace phaseloop::app
