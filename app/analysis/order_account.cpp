#include "app/analysis/order_account.hpp"

#include <algorithm>
#include <span>

#include "app/analysis/causes.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

std::string quote_line(std::string_view compared) {
  constexpr std::size_t longest_quoted_line = 60;
  const std::string line = with_times_as_dots(compared);
  if (line.size() <= longest_quoted_line) return "\"" + escape_controls(line) + "\"";
  std::size_t cut = longest_quoted_line;
  while (cut > 0 && (static_cast<unsigned char>(line[cut]) & 0xC0U) == 0x80U) --cut;
  return "\"" + escape_controls(line.substr(0, cut)) + "\u2026\"";
}

std::string describe_ending(const Outcome& outcome) {
  return outcome.exit_code ? "exits with code " + std::to_string(*outcome.exit_code) : "is cut off";
}

OrderParting parting_of(const Outcome& outcome, const Outcome& typical) {
  const std::string text = outcome.out_without_times();
  const std::string usual_text = typical.out_without_times();
  const std::vector<std::string_view> lines = split_lines(text);
  const std::vector<std::string_view> usual = split_lines(usual_text);
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(lines, usual).in1 - lines.begin());
  const auto there = [at](const std::string& what) {
    return OrderParting{.line = at, .heading = "At line " + std::to_string(at + 1) + ", " + what};
  };
  if (at == lines.size() && at == usual.size()) {
    return {.line = at, .heading = "The same lines, but it " + describe_ending(outcome)};
  }
  if (at == lines.size()) return there("it ends without " + quote_line(usual[at]));
  if (at == usual.size()) return there("it goes on with " + quote_line(lines[at]));
  const bool overtakes = std::ranges::contains(std::span(lines).subspan(at), usual[at]);
  return there(quote_line(lines[at]) + (overtakes ? " comes before " : " comes instead of ") + quote_line(usual[at]));
}

std::vector<std::string> causes_of(const js::RunRequest& request, const FoundOrder& order) {
  if (order.schedule.empty()) return {"this is the typical order on " + request.host.name};
  return describe_causes(request, order.schedule, order.outcome);
}

std::vector<Fact> facts_about_long_delay(const Exploration& exploration) {
  std::vector<Fact> facts;
  if (!exploration.long_delays) return facts;
  if (const std::vector<std::string>& racing = exploration.long_delays->racing; !racing.empty()) {
    facts.push_back({.label = "Race", .text = "it goes wrong when " + racing[0] + " comes before " + racing[1]});
  }
  const Millis delay = total_delay(exploration.orders.back().schedule);
  facts.push_back({.label = "Delay", .text = std::to_string(delay) + " ms is the smallest that was found to do it"});
  return facts;
}

}  // namespace phaseloop::app
