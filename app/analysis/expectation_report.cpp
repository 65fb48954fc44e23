#include "app/analysis/expectation_report.hpp"

#include "app/analysis/causes.hpp"
#include "app/cli/requests.hpp"

namespace phaseloop::app {

Verdict judge(const Expectation& expectation, const Exploration& exploration) {
  std::vector<std::string_view> outputs;
  outputs.reserve(exploration.orders.size());
  for (const FoundOrder& order : exploration.orders) outputs.emplace_back(order.outcome.out);
  return judge(expectation, outputs);
}

std::string verdict_report(const Expectation& expectation, const Verdict& verdict, const Exploration& exploration,
                           const Options& options, const Terminal& terminal) {
  const std::string among = count_of(exploration.orders.size(), "order") + (exploration.complete() ? "" : " found") +
                            " on " + escape_controls(exploration.host);
  const std::string scope = exploration.complete()
                                ? ", " + describe_bounds(exploration.bounds) + "."
                                : ". The search is incomplete. " + describe_incompleteness(exploration);
  if (verdict.frequency == Frequency::always) {
    return terminal.green("Always.") + " That output fits " + (exploration.orders.size() == 1 ? "the " : "all ") +
           among + scope + "\n";
  }
  if (verdict.frequency == Frequency::never) {
    return terminal.red("Never.") +
           (exploration.orders.size() == 1 ? " That output does not fit the " : " That output fits none of the ") +
           among + scope + "\n" +
           terminal.paragraph("It goes wrong at word " + std::to_string(verdict.matched + 1) + ": " +
                              describe_mismatch(expectation, verdict) + ".");
  }
  const FoundOrder& order = exploration.orders[verdict.order];
  const js::RunRequest& request = exploration.request_of(order);
  std::string text = terminal.yellow("Sometimes.") + " That output fits " + std::to_string(verdict.fitting_orders) +
                     " of " + among + (verdict.order == 0 ? ", the typical one among them" : "") + ".\n";
  const std::vector<std::string> causes = describe_causes(request, order.schedule, order.outcome);
  if (!causes.empty()) text += terminal.paragraph("It comes when " + list_in_words(causes) + ".");
  return text + terminal.dim("Replay:") + " " + replay_command(options, request.script, order.token) + "\n";
}

}  // namespace phaseloop::app
