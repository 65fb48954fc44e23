#include "app/commands/compare/reasons.hpp"

#include <cctype>
#include <format>

#include "app/analysis/causes.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/text.hpp"
#include "app/commands/compare/likeness.hpp"
#include "app/commands/compare/switch_experiments.hpp"
#include "app/commands/compare/trace_reasons.hpp"

namespace phaseloop::app {
namespace {

// Releases that lie further apart than this have others between them that were not recorded.
constexpr int longest_gap_between_releases = 2;

std::string when_changed(int release) {
  const int before = node::release_recorded_before(release);
  if (release - before <= longest_gap_between_releases) return std::format("Changed in Node {}.", release);
  return std::format("Changed between Node {} and {}.", before, release);
}

std::string in_mid_sentence(std::string_view sentence) {
  std::string text(sentence);
  const bool starts_with_acronym = std::isupper(static_cast<unsigned char>(text.at(1))) != 0;
  if (!starts_with_acronym) text.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())));
  return text;
}

Reason switch_reason(const js::SwitchRow& row, int older_release) {
  const bool came_in = row.from > older_release;
  const int release = came_in ? row.from : row.until;
  return {.rule = std::string(row.name),
          .text = std::format("{} {} then, {}", when_changed(release), came_in ? "Since" : "Before",
                              in_mid_sentence(row.sentence)),
          .release = release};
}

// One of the two hosts that are being compared, at its order of the difference.
struct Contender {
  const Exploration& found;
  const FoundOrder& order;

  [[nodiscard]] const js::RunRequest& request() const { return found.request_of(order); }
  [[nodiscard]] std::string label() const { return label_of(request().host); }
};

// Against a browser, an old Node is tried with the switches of today's, whose engine the browsers share.
std::vector<Reason> reasons_from_switches(const Contender& own, const Contender& rival) {
  const auto& profile = own.request().host.node;
  if (!profile || has_order(rival.found, own.order.outcome)) return {};
  const node::Profile target = rival.request().host.node.value_or(node::default_profile());
  std::vector<Reason> reasons;
  for (const js::SwitchRow* row :
       deciding_switches(own.request(), own.order, js::HostProfile::of_node(target), rival.found)) {
    reasons.push_back(switch_reason(*row, std::min(profile->release, target.release)));
  }
  return reasons;
}

// An order that is not the typical one of its profile needs a delay or an unusual choice.
void add_race(std::vector<Reason>& reasons, const Contender& own, const Contender& rival) {
  if (own.order.schedule.empty() || has_order(rival.found, own.order.outcome)) return;
  const std::string causes = list_in_words(describe_causes(own.request(), own.order.schedule, own.order.outcome));
  reasons.push_back({.text = std::format("It is a race on {}, where that order comes when {}.", own.label(), causes)});
}

}  // namespace

std::vector<Reason> find_reasons(const Comparison& comparison, const Difference& difference) {
  const ComparedHost& first_host = comparison.hosts[difference.first.host];
  const ComparedHost& second_host = comparison.hosts[difference.second.host];
  if (difference.relation == Relation::lacks) {
    return {{.text = escape_controls((second_host.lacks ? second_host : first_host).hint)}};
  }

  const Contender first{.found = first_host.found, .order = comparison.order_at(difference.first)};
  const Contender second{.found = second_host.found, .order = comparison.order_at(difference.second)};
  std::vector<Reason> reasons;
  for (const Contender& each : {first, second}) {
    if (each.order.outcome.exit_code) continue;
    reasons.push_back({.text = each.label() + " is cut off. " + describe_stop(each.order.outcome, each.request())});
  }
  // Each experiment would run until the limit again.
  if (!reasons.empty()) return reasons;

  // Switches can depend on each other, so one direction may need fewer of them than the other.
  reasons = reasons_from_switches(first, second);
  if (reasons.size() != 1) {
    std::vector<Reason> backwards = reasons_from_switches(second, first);
    if (reasons.empty() || (!backwards.empty() && backwards.size() < reasons.size())) reasons = std::move(backwards);
  }
  if (reasons.empty()) {
    reasons = reasons_from_traces(trace_run(first.request(), first.order.schedule),
                                  trace_run(second.request(), second.order.schedule), difference.line);
  }
  add_race(reasons, first, second);
  add_race(reasons, second, first);
  return reasons;
}

}  // namespace phaseloop::app
