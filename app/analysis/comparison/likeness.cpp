#include "app/analysis/comparison/likeness.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <set>

#include "app/cli/text.hpp"

namespace phaseloop::app {

bool alike(const Outcome& one, const Outcome& other) {
  if (one.exit_code || other.exit_code)
    return one.exit_code == other.exit_code &&
           (one.out == other.out || one.out_without_times() == other.out_without_times());
  return one.stop == other.stop && (one.out.starts_with(other.out) || other.out.starts_with(one.out));
}

std::size_t shared_lines(const Outcome& one, const Outcome& other) {
  const auto shared = [](const std::string& first, const std::string& second) {
    return std::count(first.begin(), std::ranges::mismatch(first, second).in1, '\n');
  };
  return std::max(shared(one.out, other.out), shared(one.out_without_times(), other.out_without_times()));
}

std::vector<LineSpan> differing_spans(const Outcome& one, const Outcome& other) {
  const std::string our_text = one.out_without_times();
  const std::string their_text = other.out_without_times();
  const auto ours = split_lines(our_text);
  const auto theirs = split_lines(their_text);
  const std::set all_ours(ours.begin(), ours.end());
  const std::set all_theirs(theirs.begin(), theirs.end());

  std::vector<LineSpan> spans;
  // How many more times the one has printed each line than the other, if not 0.
  std::map<std::string_view, int> ahead;
  const auto count = [&ahead](std::string_view line, int change) {
    if ((ahead[line] += change) == 0) ahead.erase(line);
  };
  const std::size_t shorter = std::min(ours.size(), theirs.size());
  for (std::size_t line = 0; line < shorter; ++line) {
    if (ahead.empty() && ours[line] == theirs[line]) continue;
    if (ahead.empty()) spans.push_back({.from = line});
    spans.back().to = line + 1;
    const bool is_reworded = !all_theirs.contains(ours[line]) && !all_ours.contains(theirs[line]);
    if (is_reworded) continue;
    count(ours[line], +1);
    count(theirs[line], -1);
  }
  if (ours.size() == theirs.size()) return spans;
  if (ahead.empty()) spans.push_back({.from = shorter});
  spans.back().to = std::max(ours.size(), theirs.size());
  return spans;
}

bool agree_in(LineSpan span, const Outcome& one, const Outcome& other) {
  const auto within = std::views::drop(span.from) | std::views::take(span.to - span.from);
  return std::ranges::equal(split_lines(one.out) | within, split_lines(other.out) | within);
}

Closest closest_to(const Outcome& outcome, const Exploration& among) {
  Closest closest;
  for (std::size_t order = 0; order < among.orders.size(); ++order) {
    const Outcome& other = among.orders[order].outcome;
    if (alike(outcome, other)) return {.order = order, .closeness = std::numeric_limits<std::size_t>::max()};
    const std::size_t shared = shared_lines(outcome, other);
    if (shared > closest.closeness) closest = {.order = order, .closeness = shared};
  }
  return closest;
}

bool has_order(const Exploration& exploration, const Outcome& outcome) {
  return std::ranges::any_of(exploration.orders,
                             [&](const FoundOrder& order) { return alike(order.outcome, outcome); });
}

}  // namespace phaseloop::app
