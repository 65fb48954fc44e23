#include "app/analysis/expectation_report.hpp"

#include <algorithm>
#include <array>

#include "app/analysis/causes.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"

namespace phaseloop::app {

namespace {

// A run that was cut off before it went wrong might have gone on to fit.
bool contradicts(const Outcome& outcome, const Expectation& expectation) {
  const std::string text = outcome.out_without_times();
  const std::array<std::string_view, 1> output{text};
  const Verdict verdict = judge(expectation, output);
  if (verdict.fitting_orders > 0 || !is_evidence(outcome)) return false;
  return !outcome.is_cut_off() || !verdict.possible.front().empty();
}

std::string frequency_report(const Expectation& expectation, const Verdict& verdict, const Exploration& exploration,
                             const Options& options, const Terminal& terminal) {
  if (exploration.orders.empty()) return terminal.yellow("Unknown.") + " No run was finished.\n";
  const bool alone = exploration.orders.size() == 1;
  const bool unknown = verdict.frequency == Frequency::unknown;
  const std::string among = count_of(exploration.orders.size(), "order") + (exploration.complete() ? "" : " found") +
                            " on " + escape_controls(exploration.host);
  const std::string scope = unknown ? ".\n" : ", " + describe_bounds(exploration.bounds) + ".\n";
  if (verdict.fitting_orders == 0) {
    return (unknown ? terminal.yellow("Unknown.") : terminal.red("Never.")) +
           (alone ? " That output does not fit the " : " That output fits none of the ") + among + scope +
           terminal.paragraph("It goes wrong at word " + std::to_string(verdict.matched + 1) + ": " +
                              describe_mismatch(expectation, verdict) + ".");
  }
  if (verdict.frequency != Frequency::sometimes) {
    const std::string share = verdict.fitting_orders < exploration.orders.size()
                                  ? std::to_string(verdict.fitting_orders) + " of "
                                  : (alone ? "the " : "all ");
    return (unknown ? terminal.yellow("Unknown.") : terminal.green("Always.")) + " That output fits " + share + among +
           scope;
  }
  const FoundOrder& order = exploration.orders[verdict.order];
  const js::RunRequest& request = exploration.request_of(order);
  std::string text = terminal.yellow("Sometimes.") + " That output fits " + std::to_string(verdict.fitting_orders) +
                     " of " + among + (verdict.order == 0 ? ", the typical one among them" : "") + ".\n";
  const std::vector<std::string> causes = describe_causes(request, order.schedule, order.outcome);
  if (!causes.empty()) text += terminal.paragraph("It comes when " + list_in_words(causes) + ".");
  return text + terminal.dim("Replay:") + " " + replay_command(options, request.script, order.token) + "\n";
}

}  // namespace

Verdict judge(const Expectation& expectation, const Exploration& exploration) {
  std::vector<std::string> texts;
  texts.reserve(exploration.orders.size());
  for (const FoundOrder& order : exploration.orders) texts.push_back(order.outcome.out_without_times());
  Verdict verdict = judge(expectation, std::vector<std::string_view>(texts.begin(), texts.end()));
  if (exploration.complete()) return verdict;
  // One run that fits and one that does not are proof, whatever else was missed.
  const auto is_against = [&](const FoundOrder& order) { return contradicts(order.outcome, expectation); };
  const bool proved = verdict.fitting_orders > 0 && is_evidence(exploration.orders[verdict.order].outcome) &&
                      std::ranges::any_of(exploration.orders, is_against);
  if (!proved) verdict.frequency = Frequency::unknown;
  return verdict;
}

Finding finding_of(const Verdict& verdict) {
  if (verdict.frequency == Frequency::unknown) return Finding::undecided;
  return verdict.frequency == Frequency::always ? Finding::nothing : Finding::found;
}

std::string verdict_report(const Expectation& expectation, const Verdict& verdict, const Exploration& exploration,
                           const Options& options, const Terminal& terminal) {
  std::string text = frequency_report(expectation, verdict, exploration, options, terminal);
  if (!exploration.complete())
    text += terminal.paragraph("The search is incomplete. " + exploration.certainty.in_words());
  if (const std::string proviso = exploration.certainty.proviso(); !proviso.empty())
    text += terminal.paragraph(proviso);
  if (exploration.orders.empty()) return text;
  if (!exploration.orders[verdict.order].outcome.printed_times.empty())
    text += terminal.paragraph("The script prints a time, for which any number was accepted.");
  const std::string error = uncaught_error(exploration.orders[verdict.order].outcome);
  return error.empty() ? text : text + "The script fails:\n" + indented(error);
}

}  // namespace phaseloop::app
