#include "app/tests/diagnosis.hpp"

#include <algorithm>

#include "app/races/causes.hpp"
#include "app/requests.hpp"
#include "app/stop_words.hpp"

namespace phaseloop::app {
namespace {

bool can_run_again(const Outcome& outcome) { return outcome.stop != Stop::stuck && outcome.stop != Stop::crashed; }

// The runner's own callbacks have no line.
std::vector<std::string> users_callbacks(const Landmarks& landmarks) {
  std::vector<std::string> callbacks = landmarks.callbacks;
  std::erase_if(callbacks, [](const std::string& name) { return !name.contains(" at "); });
  return callbacks;
}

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
  const std::vector<std::string> bad = users_callbacks(when_failing);
  const std::vector<std::string> good = users_callbacks(find_landmarks(request, passing.schedule));
  const auto [too_soon, overtaken] = std::ranges::mismatch(bad, good);
  if (too_soon != bad.end() && overtaken != good.end()) diagnosis.racing = {*too_soon, *overtaken};
  return diagnosis;
}

}  // namespace phaseloop::app
