#include "core/search/delay_solver.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace phaseloop {
namespace {

bool may_be_late(const Reading& reading) { return reading.point.kind != PointKind::work; }

}  // namespace

DelaySolver::DelaySolver(std::span<const Reading> readings) : readings_(readings), ancestry_(readings.size()) {
  for (std::size_t index = 1; index < readings.size(); ++index) {
    const Reading& reading = readings[index];
    const Ancestry& parent = ancestry_[reading.parent];
    const Ancestry& above = ancestry_[parent.jump];
    const bool doubles = parent.depth - above.depth == above.depth - ancestry_[above.jump].depth;
    ancestry_[index] = {.depth = parent.depth + 1,
                        .jump = doubles ? above.jump : reading.parent,
                        .from_start = {.typical = parent.from_start.typical + reading.gap.typical,
                                       .least = parent.from_start.least + reading.gap.least}};
  }
}

std::uint32_t DelaySolver::common_ancestor(std::uint32_t first, std::uint32_t second) const {
  if (ancestry_[first].depth < ancestry_[second].depth) std::swap(first, second);
  while (ancestry_[first].depth > ancestry_[second].depth) {
    const std::uint32_t jump = ancestry_[first].jump;
    first = ancestry_[jump].depth >= ancestry_[second].depth ? jump : readings_[first].parent;
  }
  while (first != second) {
    const bool jumps = ancestry_[first].jump != ancestry_[second].jump;
    first = jumps ? ancestry_[first].jump : readings_[first].parent;
    second = jumps ? ancestry_[second].jump : readings_[second].parent;
  }
  return first;
}

bool DelaySolver::could_hold(const Constraint& constraint, Millis jitter) const {
  const std::uint32_t fork = common_ancestor(constraint.first, constraint.second);
  const Spacing& shared = ancestry_[fork].from_start;
  const Millis soonest = ancestry_[constraint.first].from_start.least - shared.least;
  const Millis latest = ancestry_[constraint.second].from_start.typical - shared.typical;
  return soonest - latest - (fork == constraint.second ? 0 : jitter) <= constraint.at_most;
}

std::optional<std::span<const Millis>> DelaySolver::solve(std::span<const Constraint> constraints, std::size_t count,
                                                          Price budget) {
  prepare(constraints, count);
  for (int places = 0; places <= budget.delays && places <= budget.jitter; ++places) {
    if (add_delays(places, 0, budget.jitter)) return times_;
  }
  return std::nullopt;
}

void DelaySolver::prepare(std::span<const Constraint> constraints, std::size_t count) {
  constraints_ = constraints;
  times_.resize(count);
  bounds_.resize(count);
  delays_.assign(count, 0);

  // A reading matters in itself if it is compared, or if two lines of descent that matter part at it.
  std::vector<int> reasons(count);
  for (const Constraint& constraint : constraints) reasons[constraint.first] = reasons[constraint.second] = 2;
  worth_delaying_.assign(count, false);
  std::vector<bool> covered(count);
  for (std::size_t index = count - 1; index > 0; --index) {
    if (reasons[index] == 0) continue;
    const bool covered_below = reasons[index] == 1 && covered[index];
    worth_delaying_[index] = may_be_late(readings_[index]) && !covered_below;
    ++reasons[readings_[index].parent];
    covered[readings_[index].parent] = covered_below || worth_delaying_[index];
  }
}

std::optional<DelaySolver::Conflict> DelaySolver::relax() {
  times_[0] = 0;
  bounds_[0] = {.exists = false};
  for (std::size_t index = 1; index < times_.size(); ++index) {
    const Reading& reading = readings_[index];
    bounds_[index] = {.from = reading.parent, .weight = reading.gap.typical + delays_[index], .is_gap = true};
    times_[index] = times_[reading.parent] + bounds_[index].weight;
  }
  while (true) {
    effort_ += times_.size() + constraints_.size();
    std::optional<std::uint32_t> lowered;
    for (const auto& [first, second, at_most] : constraints_) {
      if (times_[first] <= times_[second] + at_most) continue;
      times_[first] = times_[second] + at_most;
      bounds_[first] = {.from = second, .weight = at_most};
      lowered = first;
    }
    if (!lowered) return std::nullopt;
    spread_through_tree();
    if (auto conflict = cycle_behind(times_[0] < 0 ? 0 : *lowered)) return conflict;
  }
}

// Keeps every gap between its least and its longest.
void DelaySolver::spread_through_tree() {
  for (auto index = static_cast<std::uint32_t>(times_.size() - 1); index > 0; --index) {
    const Reading& reading = readings_[index];
    if (times_[reading.parent] <= times_[index] - reading.gap.least) continue;
    times_[reading.parent] = times_[index] - reading.gap.least;
    bounds_[reading.parent] = {.from = index, .weight = -reading.gap.least};
  }
  for (std::size_t index = 1; index < times_.size(); ++index) {
    const Reading& reading = readings_[index];
    const Millis longest = reading.gap.typical + delays_[index];
    if (times_[index] <= times_[reading.parent] + longest) continue;
    times_[index] = times_[reading.parent] + longest;
    bounds_[index] = {.from = reading.parent, .weight = longest, .is_gap = true};
  }
}

std::optional<DelaySolver::Conflict> DelaySolver::cycle_behind(std::uint32_t reading) const {
  for (std::size_t steps = 0; steps < times_.size(); ++steps) {
    if (!bounds_[reading].exists) return std::nullopt;
    reading = bounds_[reading].from;
  }
  Conflict conflict;
  std::uint32_t at = reading;
  do {
    conflict.shortfall -= bounds_[at].weight;
    if (bounds_[at].is_gap && worth_delaying_[at]) conflict.gaps.push_back(at);
    at = bounds_[at].from;
  } while (at != reading);
  // The delay nearest to the race is the easiest to explain.
  std::ranges::sort(conflict.gaps, std::greater{});
  return conflict;
}

// Each conflict is paid for whole in one place. Where sharing it would have been cheaper that
// overspends, which trim_to() makes good.
bool DelaySolver::add_delays(int places_left, Millis spent, Millis jitter) {
  const std::optional<Conflict> conflict = relax();
  if (!conflict) return spent <= jitter || trim_to(jitter);
  if (spent + conflict->shortfall > 2 * jitter) return false;
  for (const std::uint32_t gap : conflict->gaps) {
    const int new_places = delays_[gap] == 0 ? 1 : 0;
    if (new_places > places_left || delays_[gap] + conflict->shortfall > jitter) continue;
    delays_[gap] += conflict->shortfall;
    if (add_delays(places_left - new_places, spent + conflict->shortfall, jitter)) return true;
    delays_[gap] -= conflict->shortfall;
  }
  return false;
}

bool DelaySolver::trim_to(Millis jitter) {
  const std::vector<Millis> untrimmed = delays_;
  for (Millis& delay : delays_) {
    if (delay == 0) continue;
    const Millis enough = std::exchange(delay, 0);
    while (const std::optional<Conflict> conflict = relax()) delay = std::min(enough, delay + conflict->shortfall);
  }
  if (std::reduce(delays_.begin(), delays_.end()) <= jitter) return !relax();
  delays_ = untrimmed;
  return false;
}

}  // namespace phaseloop
