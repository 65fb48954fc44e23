#include "app/commands/compare/likeness.hpp"

#include <algorithm>
#include <limits>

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
