#include "app/commands/verify/report.hpp"

#include <algorithm>

#include "app/cli/json.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/verify/second_look.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_unobserved_shown = 5;
constexpr std::size_t most_lines_shown = 30;

std::string indented_output(std::string_view out, int exit_code = 0, std::size_t most_lines = most_lines_shown) {
  const std::vector<std::string_view> lines = split_lines(out);
  std::string text = lines.empty() ? "    (no output)\n" : "";
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i)
    text += "    " + escape_controls(lines[i]) + "\n";
  if (lines.size() > most_lines) text += "    (" + count_of(lines.size() - most_lines, "more line") + ")\n";
  if (exit_code != 0) text += "    (exit code " + std::to_string(exit_code) + ")\n";
  return text;
}

std::string how_often(const Observation& observation) {
  const std::size_t plain = observation.runs - observation.steered_runs;
  std::vector<std::string> kinds;
  if (plain > 0) kinds.push_back(count_of(plain, "plain run"));
  if (observation.steered_runs > 0) kinds.push_back(count_of(observation.steered_runs, "steered run"));
  return list_in_words(kinds);
}

std::string verdict_on(const TalliedOrder& order, const Terminal& terminal) {
  if (!order.observation) return terminal.yellow("predicted only");
  if (!order.prediction) return terminal.red("observed only") + ", in " + how_often(*order.observation);
  return terminal.green("predicted and observed") + ", in " + how_often(*order.observation) +
         (order.prediction->widened ? " (it takes longer delays than --jitter and --delays allow)" : "");
}

std::size_t shared_length(std::string_view one, std::string_view other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

// In Markdown. Indented blocks, unlike fenced ones, hold any text.
std::string bug_report(const Verification& verification, const Options& options) {
  constexpr std::size_t most_lines = 200;
  const auto& orders = verification.orders;
  const Observation& seen =
      *std::ranges::find_if(orders, [](const auto& order) { return !order.prediction; })->observation;
  const TalliedOrder& closest = *std::ranges::max_element(orders, {}, [&](const TalliedOrder& order) {
    return order.prediction ? shared_length(order.out(), seen.sighting.out) + 1 : 0;
  });

  std::string text =
      "## " + verification.runtime + " prints an order that `--host " + verification.host + "` does not predict\n\n";
  text += "phaseloop " PHASELOOP_VERSION ", searched up to `--jitter " +
          std::to_string(std::max(options.bounds.jitter, options.verify.widen ? widest_jitter : 0)) + " --delays " +
          std::to_string(std::max(options.bounds.delays, options.verify.widen ? widest_delays : 0)) + "`.\n\n";
  text += "Script:\n\n" + indented_output(verification.script.source, 0, most_lines);
  text += "\nObserved, in " + how_often(seen) + ":\n\n" +
          indented_output(seen.sighting.out, seen.sighting.exit_code, most_lines);
  if (!seen.sighting.err.empty()) text += "\nIts standard error:\n\n" + indented_output(seen.sighting.err);
  if (closest.prediction)
    text += "\nClosest prediction:\n\n" + indented_output(closest.out(), closest.exit_code(), most_lines);
  if (!verification.model_errors.empty())
    text += "\nThe model's standard error:\n\n" + indented_output(verification.model_errors);
  if (!seen.command.empty() && verification.script.is_file())
    text += "\nTo see it again:\n\n" + indented_output(seen.command);
  return text;
}

std::string conclusion(const Verification& verification, const Terminal& terminal) {
  const auto count = [&](auto holds) {
    return static_cast<std::size_t>(std::ranges::count_if(verification.orders, holds));
  };
  const std::size_t predicted = count([](const TalliedOrder& order) { return order.prediction.has_value(); });
  const std::size_t both = count([](const TalliedOrder& order) { return order.prediction && order.observation; });
  const std::size_t missed = verification.orders.size() - predicted;

  std::string text = missed == 0 ? "Every order observed was predicted. "
                                 : count_of(missed, "order") + " that really happened had no prediction. ";
  text += "Of " + count_of(predicted, "predicted order") + ", " + std::to_string(both) +
          (both == 1 ? " was" : " were") + " observed.";
  if (!verification.why_not_steered.empty())
    text += " Nothing was steered towards a rare order: " + verification.why_not_steered + ".";
  if (!verification.incompleteness.empty()) text += " " + verification.incompleteness;
  return terminal.paragraph(text);
}

}  // namespace

bool Verification::has_unpredicted_order() const {
  return std::ranges::any_of(orders, [](const TalliedOrder& order) { return !order.prediction; });
}

std::string verification_json(const Verification& verification) {
  Json orders = Json::array();
  for (const TalliedOrder& order : verification.orders) {
    const Observation seen = order.observation.value_or(Observation{.runs = 0});
    orders.push_back(
        {{"stdout", order.out()},
         {"exitCode", order.exit_code()},
         {"predicted", order.prediction.has_value()},
         {"observed", seen.runs},
         {"steered", seen.steered_runs},
         {"widened", order.prediction && order.prediction->widened},
         {"schedule", order.prediction ? Json(order.prediction->token) : Json()},
         {"command", seen.command.empty() || !verification.script.is_file() ? Json() : Json(seen.command)}});
  }
  const Json document{{"version", 1},
                      {"host", verification.host},
                      {"runtime", verification.runtime},
                      {"steering", verification.why_not_steered.empty()},
                      {"complete", verification.incompleteness.empty()},
                      {"orders", orders}};
  return dump_json(document) + "\n";
}

std::string verification_report(const Verification& verification, const Options& options, const Terminal& terminal) {
  std::string text = terminal.bold(escape_controls(verification.script.name + " on " + verification.runtime)) +
                     ", against the predictions for " + verification.host + "\n\n";
  std::size_t number = 0;
  std::size_t unobserved = 0;
  for (const TalliedOrder& order : verification.orders) {
    if (!order.observation && ++unobserved > most_unobserved_shown) continue;
    text += "Order " + std::to_string(++number) + ": " + verdict_on(order, terminal) + "\n";
    text += indented_output(order.out(), order.exit_code());
    if (order.prediction && order.observation && order.observation->steered_runs == order.observation->runs) {
      std::string command = "verify";
      if (options.verify.node != VerifyOptions().node) command += " --node " + shell_quote(options.verify.node);
      text +=
          terminal.dim("  Again: " + replay_command(options, verification.script, order.prediction->token, command)) +
          "\n";
    }
    text += "\n";
  }
  if (unobserved > most_unobserved_shown) {
    text += count_of(unobserved - most_unobserved_shown, "more order") + " predicted only; --json lists all.\n\n";
  }
  text += conclusion(verification, terminal);
  if (!verification.has_unpredicted_order()) return text;
  return text + "\n" +
         terminal.paragraph(
             "The host may not be this runtime's, the output may depend on chance or on the world outside, or the "
             "search may need a longer --timeout. Otherwise this is a fault in phaseloop. Please report it:") +
         "\n" + bug_report(verification, options);
}

std::string reproduction_report(const Verification& verification, const Terminal& terminal) {
  const TalliedOrder& order = verification.orders.front();
  const std::string output = "\n\n" + indented_output(order.out(), order.exit_code()) + "\n";
  if (!order.observation) {
    const std::string& obstacle = verification.why_not_steered;
    return terminal.red(verification.runtime + " did not print this order:") + output +
           (obstacle.empty() ? "Steering could not bring it about.\n"
                             : "Only plain runs were tried: " + obstacle + ".\n");
  }
  const std::string text = terminal.green(verification.runtime + " printed this order:") + output;
  if (order.observation->command.empty()) return text + "It did so in a plain run.\n";
  if (!verification.script.is_file()) return text + "Save the script in a file to get a command that does it again.\n";
  return text + "To do it again without phaseloop:\n\n" + indented_output(order.observation->command);
}

}  // namespace phaseloop::app
