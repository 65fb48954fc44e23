#include "app/analysis/views/failures.hpp"

#include <algorithm>

#include "app/analysis/causes.hpp"
#include "app/analysis/racing_callbacks.hpp"

namespace phaseloop::app {
namespace {

Json facts_json(const std::vector<Fact>& facts) {
  Json json = Json::array();
  for (const auto& [label, text] : facts) json.push_back({{"label", label}, {"text", text}});
  return json;
}

std::vector<Fact> facts_about_script(const Exploration& found, const FoundOrder& failing, const FoundOrder& passing) {
  const js::RunRequest& request = found.request_of(failing);
  std::vector<Fact> facts;
  if (found.long_delays && found.long_delays->found_failure && &failing == &found.orders.back()) {
    facts = facts_about_long_delay(found);
  } else if (failing.outcome.exit_code && failing.profiles.front() == passing.profiles.front()) {
    const auto racing = racing_callbacks(request, find_landmarks(request, failing.schedule), passing.schedule);
    if (!racing.empty())
      facts.push_back({.label = "Race", .text = "it fails when " + racing[0] + " comes before " + racing[1]});
  }
  for (std::string& cause : causes_of(request, failing)) facts.push_back({.label = "Cause", .text = std::move(cause)});
  return facts;
}

Json failures_of_script(const Exploration& found) {
  const auto passes = [](const FoundOrder& order) { return order.outcome.exit_code == 0; };
  const auto fails = [](const FoundOrder& order) { return order.outcome.exit_code != 0 && is_evidence(order.outcome); };
  const auto passing = std::ranges::find_if(found.orders, passes);
  const auto failing = std::ranges::find_if(found.orders, fails);
  if (passing == found.orders.end() || failing == found.orders.end()) return Json::array();
  const Json failure = {{"verdict", name_of(Stability::flaky)},
                        {"name", found.requests.front().script.name},
                        {"message", "It " + describe_ending(failing->outcome) + "."},
                        {"order", failing - found.orders.begin()},
                        {"facts", facts_json(facts_about_script(found, *failing, *passing))}};
  return Json::array({failure});
}

}  // namespace

Json failures_json(const Exploration& exploration, std::span<const ReportedTest> tests) {
  if (tests.empty()) return failures_of_script(exploration);
  std::vector<const ReportedTest*> failed;
  for (const ReportedTest& test : tests) {
    if (test.diagnosis) failed.push_back(&test);
  }
  const auto diagnosis_of = [](const ReportedTest* test) { return test->diagnosis.value_or(Diagnosis{}); };
  std::ranges::stable_sort(failed, {}, [&](const ReportedTest* test) { return diagnosis_of(test).delay; });

  Json json = Json::array();
  for (const ReportedTest* test : failed) {
    json.push_back({{"verdict", name_of(test->verdict.stability)},
                    {"name", test->verdict.name},
                    {"message", test->verdict.failure.message},
                    {"at", diagnosis_of(test).line},
                    {"order", test->verdict.failing_order},
                    {"facts", facts_json(facts_about(*test, exploration))}});
  }
  return json;
}

}  // namespace phaseloop::app
