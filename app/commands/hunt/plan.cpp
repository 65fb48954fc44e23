#include "app/commands/hunt/plan.hpp"

#include <charconv>
#include <ranges>

#include "core/schedule/token.hpp"

namespace phaseloop::app::hunt {

std::string work_name(std::string_view site, int occurrence) { return std::string(site) + std::to_string(occurrence); }

std::string place_name(Point point, std::string_view site, int occurrence) {
  return static_cast<char>(point) + work_name(site, occurrence);
}

int Plan::total_delay() const {
  int total = 0;
  for (const auto& [place, delay] : delays) total += delay;
  return total;
}

std::string encode_plan(const Plan& plan) {
  std::string delays;
  for (const auto& [place, delay] : plan.delays) {
    delays += (delays.empty() ? "" : ".") + place + "p" + std::to_string(delay);
    if (plan.until.contains(place)) delays += "_" + plan.until.at(place);
  }
  const std::string text = (plan.steady_clock ? "h1s-" : "h1r-") + (delays.empty() ? "0" : delays) + "-";
  return text + checksum_of(text);
}

std::expected<Plan, std::string> decode_plan(std::string_view token) {
  if (decode_token(token)) return std::unexpected("it comes from races, and is for phaseloop run --schedule");
  int version = 0;
  if (token.starts_with('h')) std::from_chars(token.data() + 1, token.data() + token.size(), version);
  if (version == 0) return std::unexpected("it is not a token from hunt; those look like h1s-…");
  if (version > 1) return std::unexpected("it was made by a newer release of phaseloop");

  Plan plan{.steady_clock = token.starts_with("h1s")};
  const std::size_t start = token.find('-') + 1;
  for (const auto piece : std::views::split(token.substr(start, token.rfind('-') - start), '.')) {
    const std::string_view whole(piece);
    const std::string_view delay = whole.substr(0, whole.find('_'));
    const std::size_t split = delay.rfind('p');
    int amount = 0;
    if (split != std::string_view::npos) std::from_chars(delay.data() + split + 1, delay.data() + delay.size(), amount);
    if (amount > 0) plan.delays.emplace(delay.substr(0, split), amount);
    if (delay != whole) plan.until.emplace(delay.substr(0, split), whole.substr(delay.size() + 1));
  }
  if (encode_plan(plan) != token) return std::unexpected("it is damaged or cut short; copy it again, whole");
  return plan;
}

}  // namespace phaseloop::app::hunt
