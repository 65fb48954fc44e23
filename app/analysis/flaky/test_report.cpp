#include "app/analysis/flaky/test_report.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "app/analysis/causes.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_message_lines = 14;
constexpr std::size_t detail_indent = 12;
constexpr Millis long_stall = 20;
constexpr std::size_t most_stalls_in_full = 3;

std::string coloured_stability(Stability stability, const Terminal& terminal) {
  const std::string word = pad(name_of(stability), detail_indent - 3) + " ";
  if (stability == Stability::stable) return terminal.green(word);
  if (stability == Stability::skipped) return terminal.dim(word);
  return stability == Stability::flaky || stability == Stability::failing ? terminal.red(word) : terminal.yellow(word);
}

std::string failure_details(const ReportedTest& test, const Exploration& file, const Terminal& terminal) {
  const Diagnosis& diagnosis = *test.diagnosis;
  const std::string margin(detail_indent, ' ');
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) {
    constexpr std::size_t label_width = 8;
    text += margin + terminal.dim(pad(label, label_width)) +
            terminal.paragraph(value, detail_indent + label_width).substr(detail_indent + label_width);
  };

  std::vector<std::string_view> lines = split_lines(test.verdict.failure.message);
  std::erase(lines, "");
  for (const std::string_view line : std::span(lines).first(std::min(lines.size(), most_message_lines))) {
    text += margin + escape_controls(line) + "\n";
  }
  if (!diagnosis.line.empty()) add("At:", diagnosis.line);
  std::string previous;
  for (const Fact& fact : facts_about(test, file)) {
    add(fact.label == std::exchange(previous, fact.label) ? "   and" : fact.label + ":", fact.text);
  }
  return text + margin + terminal.dim("Replay:") + " " + diagnosis.replay + "\n";
}

// Why there is no verdict, or what the verdict rests on. Empty if there is nothing to add.
std::string doubts_about(const TestVerdict& verdict) {
  std::string lead;
  if (verdict.stability == Stability::undecided) lead = "No failure was found.";
  if (verdict.typical == TestStatus::cut_off) lead = "It did not end.";
  if (verdict.typical == TestStatus::not_reached) lead = "The run ended before this test began.";
  const std::string causes = verdict.certainty.in_words();
  return lead + (lead.empty() || causes.empty() ? "" : " ") + causes;
}

bool needs_long_stall(const ReportedTest& test, const Exploration& file) {
  return test.diagnosis && test.diagnosis->delay >= long_stall && test.diagnosis->delay > file.bounds.jitter;
}

std::string test_in_full(const ReportedTest& test, const Exploration& file, const Terminal& terminal) {
  std::string text =
      "  " + coloured_stability(test.verdict.stability, terminal) + escape_controls(test.verdict.name) + "\n";
  if (test.diagnosis) text += failure_details(test, file, terminal);
  const std::string doubts = doubts_about(test.verdict);
  return doubts.empty() ? text : text + terminal.paragraph(doubts, detail_indent);
}

std::string test_in_brief(const ReportedTest& test, const Terminal& terminal) {
  return "  " + coloured_stability(test.verdict.stability, terminal) + escape_controls(test.verdict.name) +
         terminal.dim(" (" + std::to_string(test.diagnosis->delay) + " ms)") + "\n";
}

// Findings first, the likeliest first, and apart from them those that are far less likely.
std::string list_of_tests(std::span<const ReportedTest> tests, const Exploration& file, const Options& options,
                          const Terminal& terminal) {
  std::vector<ReportedTest> ranked(tests.begin(), tests.end());
  std::ranges::stable_sort(ranked, {}, [&file](const ReportedTest& test) {
    return std::tuple(needs_long_stall(test, file), !test.diagnosis, test.diagnosis ? test.diagnosis->delay : 0);
  });
  const auto stalls = std::ranges::find_if(ranked, [&file](const auto& test) { return needs_long_stall(test, file); });
  std::string text = stalls == ranked.begin() ? "" : "\n";
  for (const ReportedTest& test : std::span(ranked.begin(), stalls)) text += test_in_full(test, file, terminal);
  if (stalls == ranked.end()) return text;

  const std::span stalled(stalls, ranked.end());
  const bool has_likelier = stalls != ranked.begin() && ranked.front().diagnosis;
  const bool folds = !options.all && (has_likelier || stalled.size() > most_stalls_in_full);
  text += "\n" + terminal.bold("Failing only after a stall of " + std::to_string(long_stall) + " ms or more") +
          terminal.dim(folds ? " (--all gives the details)" : "") + "\n";
  for (const ReportedTest& test : stalled)
    text += folds ? test_in_brief(test, terminal) : test_in_full(test, file, terminal);
  return text;
}

}  // namespace

std::vector<ReportedTest> diagnose_all(const TestSearch& search, const Options& options) {
  std::vector<ReportedTest> tests;
  for (const TestVerdict& verdict : search.tests) {
    tests.push_back({.file = search.file.requests.front().script.name, .verdict = verdict});
    if (verdict.fails()) tests.back().diagnosis = diagnose(verdict, search.file, options);
  }
  return tests;
}

std::vector<Fact> facts_about(const ReportedTest& test, const Exploration& file) {
  std::vector<Fact> facts;
  if (!test.diagnosis) return facts;
  const Diagnosis& diagnosis = *test.diagnosis;
  const auto add = [&facts](const char* label, const std::string& text) {
    facts.push_back({.label = label, .text = text});
  };
  if (!diagnosis.racing.empty())
    add("Race", "it fails when " + diagnosis.racing[0] + " comes before " + diagnosis.racing[1]);
  for (const std::string& cause : diagnosis.causes) add("Cause", cause);
  if (test.verdict.stability == Stability::flaky && diagnosis.causes.empty()) add("Cause", "this is the typical order");
  if (diagnosis.delay > file.bounds.jitter) {
    // Only a search knows that less would not do.
    add("Delay",
        std::to_string(diagnosis.delay) + (file.runs > 0 ? " ms is the smallest that fails it" : " ms in all"));
  }
  return facts;
}

std::string tests_tally(std::span<const ReportedTest> tests) {
  std::string text;
  for (const Stability stability : {Stability::flaky, Stability::failing, Stability::unsupported, Stability::undecided,
                                    Stability::stable, Stability::skipped}) {
    const auto count =
        std::ranges::count(tests, stability, [](const ReportedTest& test) { return test.verdict.stability; });
    if (count > 0) text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + std::string(name_of(stability));
  }
  return text.empty() ? "no test matches" : text;
}

std::string tests_report(std::span<const ReportedTest> tests, const Exploration& file, const Options& options,
                         const Terminal& terminal) {
  const js::RunRequest& request = file.requests.front();
  std::string text =
      terminal.bold(escape_controls(request.script.name) + " on " + escape_controls(file.host) + ": " +
                    (file.orders.front().outcome.tests.empty() ? "no test was reached" : tests_tally(tests)) + ".") +
      "\n";
  const Millis stretch = stretch_of_tests(options);
  const bool stretches = stretch > file.bounds.jitter && file.bounds.delays > 0;
  text += terminal.paragraph(count_of(file.runs, "run") + ", each test " + describe_bounds(file.bounds) +
                             (stretches ? ", or one delay of up to " + std::to_string(stretch) + " ms." : "."));
  if (const std::string proviso = file.certainty.proviso(); !proviso.empty()) text += terminal.paragraph(proviso);
  text += list_of_tests(tests, file, options, terminal);
  const Outcome& typical = file.orders.front().outcome;
  if (!typical.exit_code)
    text += "\n" + terminal.paragraph("The file did not end. " + diagnose_stop(request, {}, typical));
  return text;
}

Json tests_json(std::span<const ReportedTest> tests) {
  Json all = Json::array();
  for (const auto& [file, verdict, diagnosis] : tests) {
    Json json{{"file", file}, {"name", verdict.name}, {"status", name_of(verdict.stability)}};
    if (verdict.certainty.stop() != Stop::none) json["stoppedBy"] = name_of(verdict.certainty.stop());
    if (!verdict.certainty.complete()) json["gaps"] = verdict.certainty.json();
    if (diagnosis) {
      json["message"] = verdict.failure.message;
      json["at"] = diagnosis->line;
      json["racing"] = diagnosis->racing;
      json["causes"] = diagnosis->causes;
      json["delay"] = diagnosis->delay;
      json["schedule"] = diagnosis->token;
    }
    all.push_back(std::move(json));
  }
  return all;
}

JunitCase junit_case(const ReportedTest& test) {
  const TestVerdict& verdict = test.verdict;
  JunitCase result{.file = test.file, .name = verdict.name};
  if (test.diagnosis) {
    result.result = JunitCase::Result::failure;
    result.type = name_of(verdict.stability);
    result.message = verdict.failure.message;
    result.details = verdict.failure.message + "\nAt: " + test.diagnosis->line;
    if (!test.diagnosis->racing.empty()) result.details += "\nRace: " + list_in_words(test.diagnosis->racing);
    for (const std::string& cause : test.diagnosis->causes) result.details += "\nCause: " + cause;
    result.details += "\nReplay: " + test.diagnosis->replay;
  } else if (verdict.never_ended()) {
    result.result = JunitCase::Result::error;
    result.message = doubts_about(verdict);
  } else if (verdict.stability != Stability::stable) {
    result.result = JunitCase::Result::skipped;
    if (verdict.stability != Stability::skipped)
      result.message = std::string(name_of(verdict.stability)) + ": " + doubts_about(verdict);
  }
  return result;
}

}  // namespace phaseloop::app
