#include "app/commands/hunt/report.hpp"

#include <algorithm>
#include <filesystem>

#include "app/analysis/flaky/test_search.hpp"
#include "app/analysis/junit.hpp"
#include "app/cli/departure_words.hpp"
#include "app/cli/platform.hpp"
#include "app/real/process.hpp"

namespace phaseloop::app::hunt {
namespace {

constexpr std::size_t finding_indent = 12;
constexpr std::size_t label_width = 9;

std::string command_of(const Options& options) {
  return Invocation{.arguments = options.script_arguments}.command_line();
}

std::string replay_of(const Finding& finding, const Options& options) {
  return "phaseloop hunt --schedule " + encode_plan(finding.plan) + " -- " + command_of(options);
}

std::string shown_path(const std::string& file) {
  std::error_code error;
  const std::filesystem::path path = from_system_path(file);
  const std::string inside = path.lexically_relative(std::filesystem::current_path(error));
  return inside.empty() || inside.starts_with("..") ? file : inside;
}

std::string shown_line(const SourceLine& line) { return shown_path(line.file) + ":" + std::to_string(line.line); }

// "the second timer at a.js:3 (called from a.js:9, in p-retry/index.js:40)"
std::string describe_work(const Work& work) {
  const Site& site = *work.site;
  std::string details = site.caller.line == 0 ? "" : "called from " + shown_line(site.caller);
  if (!site.library.empty()) details += (details.empty() ? "in " : ", in ") + site.library;
  const int ordinal = work.occurrence + (site.sort == Sort::repeat ? 1 : 0);
  return "the " + (ordinal > 1 ? ordinal_in_words(ordinal) + " " : "") + site.what + " at " + shown_line(site.line) +
         (details.empty() ? "" : " (" + details + ")");
}

std::string describe_race(const Finding& finding) {
  const auto& [first, second] = std::tie(finding.racing.front(), finding.racing.back());
  if (first.site == second.site && first.occurrence == second.occurrence) {
    return "it fails when " + describe_work(first) + " is overtaken by something outside your code, such as the runner";
  }
  if (first.site->sort == Sort::clock && second.site->sort == Sort::clock) {
    return "it fails when time passes between " + describe_work(first) + " and " + describe_work(second);
  }
  return "it fails when " + describe_work(first) + " comes before " + describe_work(second);
}

std::string describe_cause(const Finding& finding) {
  if (!finding.point) {
    return finding.plan.steady_clock ? "no delay is needed, only a machine so fast that brief work takes no time"
                                     : "it fails now and then with no delay";
  }
  const Site& site = *finding.racing.back().site;
  const std::string work = "the " + site.what + " at " + shown_line(site.line);
  switch (*finding.point) {
    case Point::set:
      return "the thread stalled just before it set " + work;
    case Point::wake:
      return "the thread stalled just before " + work + " fell due";
    case Point::hold:
      return work + " was held back while the loop went on";
    case Point::result:
      return "the result of " + work + " was held back while the loop went on";
    case Point::callback:
      break;
  }
  return "the thread stalled at " + work;
}

std::vector<std::pair<std::string, std::string>> labelled_details(const Finding& finding) {
  std::vector<std::pair<std::string, std::string>> details;
  if (!finding.racing.empty()) details.emplace_back("Race:", describe_race(finding));
  details.emplace_back("Cause:", describe_cause(finding));
  if (finding.plan.delays.size() > 1) {
    details.emplace_back("Delay:", "it takes " + count_of(finding.plan.delays.size(), "delay") +
                                       ", of which this is the longest, at " + std::to_string(finding.delay) + " ms");
  } else if (!finding.plan.until.empty()) {
    details.emplace_back(
        "Delay:", "only until the first of the two has called back, about " + std::to_string(finding.delay) + " ms");
  } else if (finding.point) {
    const int replayed = finding.plan.total_delay();
    details.emplace_back(
        "Delay:", std::to_string(finding.delay) + " ms is the smallest that failed it" +
                      (replayed == finding.delay ? "" : "; the replay adds " + std::to_string(replayed) + " ms"));
  }
  details.emplace_back("Replays:", std::to_string(finding.failed_replays) + " of " + std::to_string(finding.replays) +
                                       " failed" +
                                       (finding.replays < replays_wanted ? ", and the search stopped there" : ""));
  return details;
}

std::string title_of(const Finding& finding, const Options& options) {
  if (!finding.failure.test.empty()) return finding.failure.test;
  const bool is_in_test = finding.point && !finding.racing.back().site->test.empty();
  return is_in_test ? finding.racing.back().site->test.back() : command_of(options);
}

std::string indented(std::string_view text, std::size_t indent) {
  std::string lines;
  for (const std::string_view line : split_lines(text))
    lines += std::string(indent, ' ') + escape_controls(line) + "\n";
  return lines;
}

std::string finding_report(const Finding& finding, const Options& options, const Terminal& terminal) {
  const std::string margin(finding_indent, ' ');
  std::string text = "\n  " + terminal.red(pad("flaky", finding_indent - 2)) +
                     escape_controls(title_of(finding, options)) + "\n" +
                     indented(finding.failure.message, finding_indent);
  for (const auto& [label, value] : labelled_details(finding)) {
    text +=
        margin + terminal.dim(pad(label, label_width)) +
        terminal.paragraph(escape_controls(value), finding_indent + label_width).substr(finding_indent + label_width);
  }
  return text + margin + terminal.dim(pad("Replay:", label_width)) + escape_controls(replay_of(finding, options)) +
         "\n";
}

std::string describe_coverage(const HuntResult& result, const Options& options) {
  const std::string bound = result.stop == Stop::timeout    ? "--timeout"
                            : result.stop == Stop::max_runs ? "--max-runs"
                                                            : "Ctrl-C";
  if (!result.surveyed) {
    return "The command had not ended when " + bound +
           " stopped it, so no place was tried. It hangs with no delay, waits for changes, or needs more time.";
  }
  std::string text = std::to_string(result.tried) + " of " + count_of(result.places, "place") +
                     (result.tried == 1 ? " was" : " were") + " tried in " + count_of(result.runs, "run") +
                     ", with delays of up to " + std::to_string(longest_delay(options)) + " ms.";
  if (result.vanished > 0)
    text += " The first run had " + std::to_string(result.vanished) + " more that did not come again.";
  if (result.stop != Stop::none) text += " The search was stopped by " + bound + ".";
  return text;
}

std::string describe_failure(const Failure& failure, std::size_t indent) {
  return indented(failure.test, indent) + indented(failure.message, failure.test.empty() ? indent : indent + 2);
}

}  // namespace

int longest_delay(const Options& options) {
  return static_cast<int>(std::max(stretch_of_tests(options), options.bounds.jitter));
}

std::string hunt_report(const HuntResult& result, const Options& options, const Terminal& terminal) {
  const std::size_t count = result.findings.size();
  const std::string verdict = count > 0 ? count_of(count, "failure") + (count == 1 ? " was" : " were") + " found."
                              : result.unconfirmed.empty() ? "no failure was found."
                                                           : "no failure was confirmed.";
  std::string text = terminal.bold(escape_controls(command_of(options)) + ": " + verdict) + "\n" +
                     terminal.paragraph(describe_coverage(result, options));
  for (const Finding& finding : result.findings) text += finding_report(finding, options, terminal);
  if (!result.unconfirmed.empty()) {
    text +=
        "\n" + terminal.paragraph("These failures were seen too, but did not come back often enough to be confirmed:");
  }
  for (const Failure& failure : result.unconfirmed) text += describe_failure(failure, 2);
  return text;
}

Json hunt_json(const HuntResult& result, const Options& options) {
  const auto failure_json = [](const Failure& failure) {
    return Json{{"test", failure.test}, {"message", failure.message}};
  };
  Json json{{"version", 1},
            {"runs", result.runs},
            {"places", result.places},
            {"tried", result.tried},
            {"findings", Json::array()},
            {"unconfirmed", Json::array()},
            {"stoppedBy", result.stop == Stop::none ? Json() : Json(name_of(result.stop))}};
  for (const Finding& finding : result.findings) {
    Json racing = Json::array();
    for (const Work& work : finding.racing) {
      // Two calls of one helper are told apart by their callers.
      const bool share_line = finding.racing.front().site->line == finding.racing.back().site->line;
      const bool share_caller = finding.racing.front().site->caller == finding.racing.back().site->caller;
      const SourceLine& line =
          share_line && !share_caller && work.site->caller.line != 0 ? work.site->caller : work.site->line;
      racing.push_back({{"file", shown_path(line.file)}, {"line", line.line}, {"what", describe_work(work)}});
    }
    json["findings"].push_back({{"schedule", encode_plan(finding.plan)},
                                {"delay", finding.delay},
                                {"racing", racing},
                                {"replays", finding.failed_replays},
                                {"output", finding.output},
                                {"replaysRun", finding.replays},
                                {"test", title_of(finding, options)},
                                {"message", finding.failure.message},
                                {"cause", describe_cause(finding)}});
  }
  for (const Failure& failure : result.unconfirmed) json["unconfirmed"].push_back(failure_json(failure));
  if (result.breakage) json["failsWithNoDelay"] = failure_json(result.breakage->failure);
  return json;
}

std::string hunt_junit(const HuntResult& result, const Options& options) {
  const std::string command = command_of(options);
  std::vector<JunitCase> cases;
  for (const Finding& finding : result.findings) {
    std::string details = finding.failure.message;
    for (const auto& [label, value] : labelled_details(finding))
      details.append("\n").append(label).append(" ").append(value);
    cases.push_back({.file = command,
                     .name = title_of(finding, options),
                     .result = JunitCase::Result::failure,
                     .type = "flaky",
                     .message = finding.failure.message,
                     .details = details + "\nReplay: " + replay_of(finding, options)});
  }
  if (result.breakage) {
    cases.push_back({.file = command,
                     .name = command,
                     .result = JunitCase::Result::failure,
                     .type = "failing",
                     .message = result.breakage->failure.message,
                     .details = describe_breakage(*result.breakage)});
  }
  if (cases.empty()) cases.push_back({.file = command, .name = command, .details = describe_coverage(result, options)});
  return junit_xml(cases);
}

std::string describe_breakage(const Breakage& breakage) {
  const std::string runs = breakage.runs == 1 ? "its only run" : "all " + count_of(breakage.runs, "run");
  std::string text = "the command fails with no delay, in " + runs + ", so there is no race to look for:\n";
  if (breakage.only_under_hunt) {
    text = "the command fails with no delay under hunt, in " + runs +
           ", but passes alone. So either it fails very often, or it notices hunt's preload:\n";
  }
  text += describe_failure(breakage.failure, 2);
  text.pop_back();
  return text;
}

}  // namespace phaseloop::app::hunt
