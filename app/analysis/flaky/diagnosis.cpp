#include "app/analysis/flaky/diagnosis.hpp"

#include "app/analysis/causes.hpp"
#include "app/analysis/racing_callbacks.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"

namespace phaseloop::app {
namespace {

bool can_run_again(const Outcome& outcome) { return outcome.stop != Stop::stuck && outcome.stop != Stop::crashed; }

}  // namespace

Diagnosis diagnose(const TestVerdict& test, const Exploration& file, const Options& options) {
  const js::RunRequest& request = file.requests.front();
  const FoundOrder& failing = file.orders[test.failing_order];
  const FoundOrder& passing = file.orders[test.passing_order];
  Diagnosis diagnosis{.line = shorten_line(test.failure.line, request.script),
                      .delay = total_delay(failing.schedule),
                      .token = failing.token,
                      .replay = replay_command(options, request.script, failing.token)};
  if (test.stability != Stability::flaky || !can_run_again(failing.outcome) || !can_run_again(passing.outcome))
    return diagnosis;

  const Landmarks when_failing = find_landmarks(request, failing.schedule);
  diagnosis.causes = describe_causes(failing.schedule, when_failing);
  diagnosis.racing = racing_callbacks(request, when_failing, passing.schedule);
  return diagnosis;
}

}  // namespace phaseloop::app
