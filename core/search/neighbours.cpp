#include "core/search/neighbours.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <span>

#include "core/search/delay_solver.hpp"

namespace phaseloop {
namespace {

// About a fifth of a second of solving for one run.
constexpr std::uint64_t most_effort = 40'000'000;

// What the clock must satisfy for a branch to go the way of `taken`.
std::optional<Constraint> constraint_of(const Branch& branch, std::uint32_t taken) {
  if (branch.kind == Branch::Kind::choice) return std::nullopt;
  if (taken != 0) return branch.question;
  Constraint opposite = branch.question.negated();
  // A request may miss a poll of its own millisecond.
  if (branch.kind == Branch::Kind::arrival) ++opposite.at_most;
  return opposite;
}

Millis shortfall_of(const Constraint& constraint, const Path& path) {
  return path.readings[constraint.first].ms - path.readings[constraint.second].ms - constraint.at_most;
}

bool arrives_unforced(const Branch& branch, std::span<const Millis> times) {
  const Constraint& question = branch.question;
  return times[question.first] - times[question.second] <= question.at_most - (branch.wins_tie ? 0 : 1);
}

Price after_delay(Price budget, Millis delay) {
  return delay > 0 ? Price{.jitter = budget.jitter - delay, .delays = budget.delays - 1} : budget;
}

Price budget_after_inputs(const Path& path, const SearchBounds& bounds) {
  Price budget{.jitter = bounds.jitter, .delays = bounds.delays};
  for (const PinnedDeparture& pinned : path.pinned) budget = after_delay(budget, total_delay({pinned.departure}));
  return budget;
}

Price after_paying(Price budget, const Path& path, const Branch& branch, std::uint32_t taken) {
  if (branch.kind != Branch::Kind::choice) return budget;
  const Price& price = path.prices[branch.index + taken];
  return {.jitter = budget.jitter - price.jitter, .delays = budget.delays - price.delays};
}

Millis delay_at(const Reading& reading, const Path& path) {
  return std::max<Millis>(0, reading.ms - path.readings[reading.parent].ms - reading.gap.typical);
}

Price budget_at_end(const Path& path, const SearchBounds& bounds) {
  Price budget = budget_after_inputs(path, bounds);
  for (const Reading& reading : path.readings) budget = after_delay(budget, delay_at(reading, path));
  for (const Branch& branch : path.branches) budget = after_paying(budget, path, branch, branch.taken);
  return budget;
}

class NeighbourFinder {
 public:
  NeighbourFinder(const Path& path, const SearchBounds& bounds) : path_(path), bounds_(bounds), solver_(path.readings) {
    Prefix prefix{.budget = budget_after_inputs(path, bounds)};
    for (const Branch& branch : path.branches) {
      prefixes_.push_back(prefix);
      prefix.budget = after_paying(prefix.budget, path, branch, branch.taken);
      // A constraint that no delay within the bounds could break need not be kept.
      const auto constraint = constraint_of(branch, branch.taken);
      if (!constraint || !is_near(constraint->negated())) continue;
      constraints_.push_back(*constraint);
      prefix.constraints = constraints_.size();
    }
  }

  // Tries the decisions from `first` up to `end`, and says whether there was effort left for all.
  bool add_candidates(std::size_t first, std::size_t end, std::uint64_t juncture, std::vector<Candidate>& found) {
    for (std::size_t index = first; index < end && has_effort_left(); ++index) try_other_ways(index, juncture, found);
    return first >= end || has_effort_left();
  }

 private:
  // What holds before a branch.
  struct Prefix {
    Price budget;
    std::size_t constraints = 0;
  };

  [[nodiscard]] bool has_effort_left() const { return solver_.effort() < most_effort; }

  std::span<const Constraint> with(std::span<const Constraint> prefix, std::optional<Constraint> last) {
    scratch_.assign(prefix.begin(), prefix.end());
    if (last) scratch_.push_back(*last);
    return scratch_;
  }

  void try_other_ways(std::size_t index, std::uint64_t juncture, std::vector<Candidate>& found) {
    const Branch& branch = path_.branches[index];
    const Prefix& prefix = prefixes_[index];
    for (std::uint32_t way = 0; way < branch.alternatives; ++way) {
      const Price budget = after_paying(prefix.budget, path_, branch, way);
      if (way == branch.taken || budget.jitter < 0 || budget.delays < 0) continue;
      const auto wanted = constraint_of(branch, way);
      if (wanted && !is_near(*wanted)) continue;
      const auto so_far = std::span(constraints_).first(prefix.constraints);
      if (const auto times = solver_.solve(with(so_far, wanted), branch.readings_before, budget)) {
        found.push_back({.schedule = schedule_for(index, way, *times),
                         .first_open_branch = static_cast<std::uint32_t>(index + 1),
                         .juncture = juncture,
                         .in_spin = branch.in_spin});
      }
    }
  }

  [[nodiscard]] bool is_near(const Constraint& constraint) const {
    return solver_.could_hold(constraint, 2 * bounds_.jitter);
  }

  [[nodiscard]] Schedule schedule_for(std::size_t last, std::uint32_t way, std::span<const Millis> times) const {
    Schedule schedule;
    std::size_t reading = 1;
    auto pinned = path_.pinned.begin();
    const auto add_readings_up_to = [&](std::size_t end) {
      for (;; ++reading) {
        for (; pinned != path_.pinned.end() && pinned->readings_before <= reading; ++pinned)
          schedule.push_back(pinned->departure);
        if (reading >= end) return;
        const Reading& typical = path_.readings[reading];
        const Millis amount = times[reading] - times[typical.parent] - typical.gap.typical;
        if (amount != 0) schedule.push_back({.point = typical.point, .amount = amount});
      }
    };
    // Where each request that needs forcing has its one departure.
    std::map<std::uint32_t, std::size_t> forced;
    for (std::size_t index = 0; index <= last; ++index) {
      const Branch& branch = path_.branches[index];
      const std::uint32_t taken = index == last ? way : branch.taken;
      add_readings_up_to(branch.readings_before);
      if (branch.kind == Branch::Kind::choice && taken != 0)
        schedule.push_back({.point = branch.point, .amount = taken});
      if (branch.kind != Branch::Kind::arrival || arrives_unforced(branch, times) == (taken != 0)) continue;
      const auto [place, is_new] = forced.try_emplace(branch.point.ordinal, schedule.size());
      if (is_new) schedule.emplace_back();
      schedule[place->second] = {.point = {.kind = taken != 0 ? PointKind::request_taken : PointKind::request_missed,
                                           .ordinal = branch.point.ordinal},
                                 .amount = branch.index + (taken != 0 ? 0 : 1)};
    }
    return schedule;
  }

  const Path& path_;
  const SearchBounds& bounds_;
  DelaySolver solver_;
  std::vector<Prefix> prefixes_;
  std::vector<Constraint> constraints_;
  std::vector<Constraint> scratch_;
};

// How many junctures there are before the part of the run that could have gone no other way.
std::size_t junctures_with_a_future(const Outline& outline) {
  const auto has_rival = [](const Juncture& juncture) {
    return juncture.opaque || juncture.possible != juncture.shown;
  };
  const auto last_first = outline.junctures | std::views::reverse;
  return static_cast<std::size_t>(last_first.end() - std::ranges::find_if(last_first, has_rival));
}

}  // namespace

bool agrees_with_clock(const Path& path) {
  return std::ranges::all_of(path.branches, [&path](const Branch& branch) {
    const auto constraint = constraint_of(branch, branch.taken);
    return !constraint || shortfall_of(*constraint, path) <= 0;
  });
}

bool is_within(const Path& path, const SearchBounds& bounds) {
  const Price left = budget_at_end(path, bounds);
  return left.jitter >= 0 && left.delays >= 0;
}

Neighbours find_neighbours(const Path& path, std::uint32_t first_open_branch, const SearchBounds& bounds) {
  Millis spent = 0;
  for (const Reading& reading : path.readings) spent += delay_at(reading, path);
  SearchBounds within = bounds;
  if (spent > 0 && bounds.most_growth) within.jitter = std::min(bounds.jitter, std::max(spent, *bounds.most_growth));

  Neighbours found{.outline = outline_of(path, bounds.jitter), .inputs = path.inputs};
  if (!found.inputs.empty()) found.budget_left = budget_at_end(path, bounds);
  for (ScriptInput& input : found.inputs) input.inherited |= input.branches_before < first_open_branch;
  std::vector<Juncture>& junctures = found.outline.junctures;
  if (!bounds.prune) junctures = {{.opaque = true}};
  const std::size_t open = junctures_with_a_future(found.outline);
  if (open == 0) return found;
  NeighbourFinder finder(path, within);
  for (std::size_t index = 0; index < open && found.left_out == Stop::none; ++index) {
    const std::size_t first = std::max(first_open_branch, junctures[index].first_branch);
    const std::size_t end = index + 1 < junctures.size() ? junctures[index + 1].first_branch : path.branches.size();
    found.left_out_at = junctures[index].key;
    if (!finder.add_candidates(first, end, junctures[index].key, found.candidates)) found.left_out = Stop::run_length;
  }
  if (found.left_out == Stop::none && (path.truncated || path.spun)) {
    found.left_out = path.truncated ? Stop::run_length : Stop::long_spin;
    found.left_out_at = junctures.front().key;
  }
  return found;
}

}  // namespace phaseloop
