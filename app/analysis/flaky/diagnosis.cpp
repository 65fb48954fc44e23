#include "app/analysis/flaky/diagnosis.hpp"

#include <algorithm>

#include "app/analysis/causes.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/departure_words.hpp"
#include "app/cli/requests.hpp"

namespace phaseloop::app {
namespace {

bool can_run_again(const Outcome& outcome) { return outcome.stop != Stop::stuck && outcome.stop != Stop::crashed; }

// The runner's own callbacks have no line.
std::vector<Landmarks::Callback> users_callbacks(Landmarks landmarks) {
  std::erase_if(landmarks.callbacks,
                [](const Landmarks::Callback& callback) { return !callback.name.contains(" at "); });
  return std::move(landmarks.callbacks);
}

// "the second timer at a.js:3"
std::string with_ordinal(const Landmarks::Callback& callback) {
  return "the " + ordinal_in_words(callback.ordinal) + callback.name.substr(callback.name.find(' '));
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
  const auto bad = users_callbacks(when_failing);
  const auto good = users_callbacks(find_landmarks(request, passing.schedule));
  const auto [too_soon, overtaken] = std::ranges::mismatch(bad, good);
  if (too_soon == bad.end() || overtaken == good.end()) return diagnosis;
  diagnosis.racing = {too_soon->name, overtaken->name};
  if (too_soon->name == overtaken->name) diagnosis.racing = {with_ordinal(*too_soon), with_ordinal(*overtaken)};
  return diagnosis;
}

}  // namespace phaseloop::app
