#include <algorithm>
#include <cstdio>

#include "app/commands.hpp"
#include "app/explain/documents.hpp"
#include "app/output_file.hpp"
#include "app/races/races_json.hpp"
#include "app/races/report.hpp"
#include "app/requests.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

constexpr int found_exit_code = 1;
constexpr int undecided_exit_code = 3;

int check_exit_code(const Exploration& exploration, const std::optional<Verdict>& verdict) {
  const bool fails = std::ranges::any_of(
      exploration.orders, [](const FoundOrder& order) { return order.outcome.exit_code.value_or(0) != 0; });
  const bool unexpected = verdict && verdict->frequency != Frequency::always;
  if (exploration.orders.size() > 1 || fails || unexpected) return found_exit_code;
  return exploration.complete() && exploration.orders.front().outcome.exit_code ? 0 : undecided_exit_code;
}

}  // namespace

int races_command(const Options& options) {
  const HostChoice host = choose_single_host(options);
  const Exploration exploration = explore(options, load_script(options), host);
  const Expectation expectation = parse_expectation(options.expect.value_or(""));
  const auto verdict = options.expect ? std::optional(judge(expectation, exploration)) : std::nullopt;

  if (options.html) save_file(*options.html, viewer_page(races_view(exploration)), options);

  std::string text;
  if (options.json) {
    Json json = races_json(exploration);
    if (verdict) json["expect"] = verdict_json(*verdict, exploration);
    text = dump_json(json) + "\n";
  } else if (verdict) {
    text = verdict_report(expectation, *verdict, exploration, options, Terminal::detect());
  } else {
    text = races_report(exploration, options, Terminal::detect());
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
  return options.check ? check_exit_code(exploration, verdict) : 0;
}

}  // namespace phaseloop::app
