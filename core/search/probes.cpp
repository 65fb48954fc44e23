#include "core/search/probes.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop {
namespace {

constexpr std::size_t most_probes = 50'000;

Departure seen_early(Point look, Earliness how) {
  return {.point = {.kind = PointKind::early_look, .ordinal = look.ordinal}, .amount = std::to_underlying(how)};
}

}  // namespace

Trial Probe::trial() const {
  Schedule schedule = base->schedule;
  schedule.insert(schedule.end(), changes.begin(), changes.end());
  return {.schedule = std::move(schedule), .first_open_branch = first_open_branch};
}

void Probes::add_for(const TrialResult& run) {
  const std::span inputs(run.neighbours.inputs);
  if (std::ranges::all_of(inputs, &ScriptInput::inherited)) return;
  Probe blank{.base = std::make_shared<const Probe::Base>(run.schedule, run.outcome)};
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const ScriptInput& input = inputs[index];
    if (input.inherited) continue;
    blank.first_open_branch = input.branches_before;
    if (input.point.kind == PointKind::random_draw) {
      for (int seed = 1; seed <= seeds_to_try; ++seed) add(blank, {{.point = input.point, .amount = seed}});
      continue;
    }
    if (input.can_wake_early) add(blank, {seen_early(input.point, Earliness::early_wake)});
    if (input.can_be_faster) add(blank, {seen_early(input.point, Earliness::faster_machine)});
    add_delays(blank, inputs.subspan(index), run.neighbours.budget_left);
  }
}

void Probes::add_delays(const Probe& blank, std::span<const ScriptInput> from_here, Price budget) {
  if (budget.jitter < 1 || budget.delays < 1) return;
  const Point point = from_here.front().point;
  const bool is_short = budget.jitter <= longest_short_delay;
  if (budget.jitter > 1) add(blank, {{.point = point, .amount = 1}});
  add(blank, {{.point = point, .amount = budget.jitter}},
      is_short ? Probe::Sequel::every_smaller_delay : Probe::Sequel::bisection);

  // Times that must all differ, as ids made of them do, need a tick of the clock before each.
  Schedule ticks;
  for (const ScriptInput& input : from_here) {
    if (std::ssize(ticks) == std::min<Millis>(budget.jitter, budget.delays)) break;
    if (input.point.kind == PointKind::late_look) ticks.push_back({.point = input.point, .amount = 1});
  }
  if (ticks.size() > 1) add(blank, std::move(ticks));
}

void Probes::follow_up(const Probe& made, bool made_a_difference) {
  const auto [point, tried] = made.changes.front();
  if (made.sequel == Probe::Sequel::every_smaller_delay && made_a_difference) {
    for (Millis amount = 2; amount < tried; ++amount) add(made, {{.point = point, .amount = amount}});
  }
  if (made.sequel != Probe::Sequel::bisection) return;
  Probe next = made;
  (made_a_difference ? next.harmful : next.harmless) = tried;
  if (next.harmful - next.harmless < 2) return;
  next.changes = {{.point = point, .amount = (next.harmless + next.harmful) / 2}};
  waiting_.push_front(std::move(next));
}

Probe Probes::take() {
  Probe probe = std::move(waiting_.front());
  waiting_.pop_front();
  return probe;
}

void Probes::add(Probe probe, Schedule changes, Probe::Sequel sequel) {
  if (waiting_.size() >= most_probes) {
    overflowed_ = true;
    return;
  }
  probe.changes = std::move(changes);
  probe.sequel = sequel;
  waiting_.push_back(std::move(probe));
}

}  // namespace phaseloop
