#include "app/commands/compare/report.hpp"

#include <algorithm>
#include <format>

#include "app/analysis/comparison/account.hpp"
#include "app/analysis/expectation_report.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/compare/table.hpp"

namespace phaseloop::app {
namespace {

// For those of a difference's orders that a plain run does not show.
std::vector<std::string> replay_commands(const Comparison& comparison, const Difference& difference,
                                         const Options& options) {
  std::vector<std::string> commands;
  for (const OrderIndex at : {difference.first, difference.second}) {
    if (at.order > 0) commands.push_back(replay_command(options, comparison.script(), comparison.order_at(at).token));
  }
  return commands;
}

std::vector<std::string> caveats(const Comparison& comparison) {
  std::vector<std::string> sentences;
  std::vector<std::string> labels;
  for (const ComparedHost& host : comparison.hosts) {
    if (!host.found.complete()) labels.push_back(host.label);
  }
  if (!comparison.certainty.complete()) {
    const std::string where = labels.empty() ? "" : " on " + list_in_words(labels);
    sentences.push_back(std::format("The search{} is incomplete. {}", where, comparison.certainty.in_words()));
  }
  sentences.push_back(std::format("Orders were searched {}.", describe_bounds(comparison.hosts.front().found.bounds)));
  if (std::string proviso = comparison.certainty.proviso(); !proviso.empty()) sentences.push_back(std::move(proviso));
  return sentences;
}

struct Failure {
  std::vector<std::string> labels;
  std::string error;

  [[nodiscard]] std::string heading() const { return std::format("On {} the script fails:", list_in_words(labels)); }
};

// The errors that end the typical runs, other than those of an API that a host lacks.
std::vector<Failure> failures_of(const Comparison& comparison) {
  std::vector<Failure> failures;
  for (const ComparedHost& host : comparison.hosts) {
    const std::string error = uncaught_error(host.found.orders.front().outcome);
    if (error.empty() || host.lacks) continue;
    auto failure = std::ranges::find(failures, error, &Failure::error);
    if (failure == failures.end()) failure = failures.insert(failure, {.error = error});
    failure->labels.push_back(host.label);
  }
  return failures;
}

}  // namespace

std::string compare_report(const Comparison& comparison, const Options& options, const Terminal& terminal) {
  std::string text =
      terminal.bold(headline_of(comparison)) + "\n\n" + terminal_table(columns_of(comparison, options.all), terminal);
  for (const Difference& difference : comparison.differences) {
    for (const DifferingPart& part : difference.parts) {
      text += "\n" + terminal.bold(terminal.paragraph(heading_of(comparison, difference, part)));
      for (const Reason& reason : part.reasons) text += terminal.paragraph(reason.text, 2);
    }
    for (const std::string& command : replay_commands(comparison, difference, options)) {
      text += std::format("  {} {}\n", terminal.dim("Replay:"), command);
    }
  }
  for (const Failure& failure : failures_of(comparison))
    text += "\n" + terminal.bold(terminal.paragraph(failure.heading())) + indented(failure.error);
  text += "\n";
  for (const std::string& caveat : caveats(comparison)) text += terminal.dim(terminal.paragraph(caveat));
  return text;
}

std::string compare_markdown(const Comparison& comparison, const Options& options) {
  std::string text =
      escape_markdown(headline_of(comparison)) + "\n\n" + markdown_table(columns_of(comparison, options.all)) + "\n";
  for (const Difference& difference : comparison.differences) {
    for (const DifferingPart& part : difference.parts) {
      text += std::format("- **{}** {}\n", escape_markdown(heading_of(comparison, difference, part)),
                          escape_markdown(reasons_in_words(part.reasons)));
    }
  }
  if (!comparison.differences.empty()) text += "\n";
  for (const Failure& failure : failures_of(comparison))
    text += escape_markdown(failure.heading()) + "\n\n" + indented(failure.error) + "\n";
  for (const std::string& caveat : caveats(comparison)) text += escape_markdown(caveat) + "\n";
  return text;
}

std::string expectation_report(const Comparison& comparison, const Options& options, const Terminal& terminal) {
  const Expectation expectation = parse_expectation(*options.expect);
  std::string text;
  for (const ComparedHost& host : comparison.hosts) {
    text += (text.empty() ? "" : "\n") + terminal.bold(host.label) + "\n";
    text += verdict_report(expectation, judge(expectation, host.found), host.found, options, terminal);
    if (host.lacks) text += terminal.paragraph(escape_controls(host.hint));
  }
  return text;
}

}  // namespace phaseloop::app
