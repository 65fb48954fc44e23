#include "app/commands/races/searched_file.hpp"

#include <algorithm>
#include <iterator>

#include "app/analysis/expectation_report.hpp"
#include "app/analysis/hunt_line.hpp"
#include "app/analysis/long_delays.hpp"
#include "app/analysis/races_json.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/races/report.hpp"
#include "bindings/flaky/test_file.hpp"

namespace phaseloop::app {
namespace {

Finding finding_in_script(const Exploration& found) {
  const auto counts = [](const FoundOrder& order) { return is_evidence(order.outcome); };
  // A refusal may be what fails a run, even if it was caught.
  const auto fails = [](const FoundOrder& order) {
    return is_evidence(order.outcome) && order.outcome.exit_code.value_or(0) != 0 &&
           !std::ranges::contains(order.outcome.gaps, GapKind::unsupported, &Gap::kind);
  };
  if (std::ranges::count_if(found.orders, counts) > 1 || std::ranges::any_of(found.orders, fails))
    return Finding::found;
  return found.complete() && found.orders.front().outcome.exit_code ? Finding::nothing : Finding::undecided;
}

// Whether the file may need something of the real Node, or of its project's runner and settings.
bool is_declined(const SearchedFile& file) {
  const Exploration& found = file.exploration;
  const js::RunRequest& request = found.requests.front();
  if (!request.host.node || !request.script.is_file() || found.orders.empty()) return false;
  if (std::ranges::contains(found.certainty.gaps(), GapKind::unsupported, &Gap::kind)) return true;
  if (file.tests && !file.tests->empty()) {
    return std::ranges::contains(*file.tests, Stability::failing,
                                 [](const ReportedTest& test) { return test.verdict.stability; });
  }
  const Outcome& typical = found.orders.front().outcome;
  return typical.exit_code != 0 && typical.tests.empty() &&
         (typical.err.contains("ERR_PHASELOOP_UNSUPPORTED") || is_for_a_runner(request.script));
}

JunitCase case_for_whole(const SearchedFile& file, const Options& options) {
  const Exploration& found = file.exploration;
  const js::RunRequest& request = found.requests.front();
  JunitCase whole{.file = request.script.name, .name = request.script.name};
  const Finding finding = finding_of(file);
  const Outcome* typical = found.orders.empty() ? nullptr : &found.orders.front().outcome;
  if (typical != nullptr && typical->exit_code != 0) {
    whole.result = JunitCase::Result::error;
    whole.message = typical->exit_code ? "The file fails with exit code " + std::to_string(*typical->exit_code) + "."
                                       : "The file did not end. " + describe_stop(*typical, request);
    whole.details = uncaught_error(*typical);
  } else if (finding == Finding::found) {
    whole.result = JunitCase::Result::failure;
    whole.message = file.verdict ? "It does not always print what was expected." : "It has more than one order.";
    if (options.junit) whole.details = file_report(file, options, Terminal{});
  } else if (finding == Finding::undecided) {
    whole.result = JunitCase::Result::skipped;
    whole.message = "undecided: " + found.certainty.in_words();
  }
  return whole;
}

}  // namespace

SearchedFile search_file(const js::Script& script, const HostChoice& host, const Options& options) {
  SearchedFile searched;
  const bool may_be_tests = host.profiles.front().node && js::looks_like_tests(script.source);
  auto tests =
      may_be_tests ? search_tests(make_request(options, script, host.profiles.front()), host, options) : std::nullopt;
  if (tests) {
    searched.tests = diagnose_all(*tests, options);
    searched.exploration = std::move(tests->file);
  } else {
    searched.exploration =
        options.expect ? explore(options, script, host) : explore_for_failures(options, script, host);
  }
  if (options.expect) searched.verdict = judge(parse_expectation(*options.expect), searched.exploration);
  return searched;
}

Finding finding_of(const SearchedFile& file) {
  Finding finding = file.verdict ? finding_of(*file.verdict) : Finding::nothing;
  if (!file.tests) return std::max(finding, finding_in_script(file.exploration));
  for (const ReportedTest& test : *file.tests) {
    if (test.verdict.stability == Stability::undecided) finding = std::max(finding, Finding::undecided);
    if (test.verdict.fails()) finding = Finding::found;
  }
  return std::max(finding, file.exploration.certainty.without_failure());
}

Json file_json(const SearchedFile& file) {
  Json json = races_json(file.exploration);
  if (file.verdict) json["expect"] = verdict_json(*file.verdict, file.exploration);
  if (file.tests) json["tests"] = tests_json(*file.tests);
  if (is_declined(file)) json["hunt"] = hunt_line_for(file.exploration.requests.front().script);
  return json;
}

std::string file_report(const SearchedFile& file, const Options& options, const Terminal& terminal) {
  if (file.verdict)
    return verdict_report(parse_expectation(*options.expect), *file.verdict, file.exploration, options, terminal);
  std::string report = file.tests ? tests_report(*file.tests, file.exploration, options, terminal)
                                  : races_report(file.exploration, options, terminal);
  if (!is_declined(file)) return report;
  return report + "\nTo search this file on your own Node, with all that your project sets up:\n  " +
         escape_controls(hunt_line_for(file.exploration.requests.front().script)) + "\n";
}

std::vector<JunitCase> junit_cases(const SearchedFile& file, const Options& options) {
  std::vector<JunitCase> cases;
  if (file.tests) std::ranges::transform(*file.tests, std::back_inserter(cases), junit_case);
  const bool hangs_outside_tests = file.tests && !file.exploration.orders.front().outcome.exit_code &&
                                   !std::ranges::contains(cases, JunitCase::Result::error, &JunitCase::result);
  if (!file.tests || hangs_outside_tests) cases.push_back(case_for_whole(file, options));
  return cases;
}

}  // namespace phaseloop::app
