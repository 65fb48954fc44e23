#include "core/search/neighbours.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "core/loop/hash.hpp"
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

class NeighbourFinder {
 public:
  NeighbourFinder(const Path& path, const SearchBounds& bounds) : path_(path), bounds_(bounds), solver_(path.readings) {
    Prefix prefix{.budget = {.jitter = bounds.jitter, .delays = bounds.delays}};
    for (const Branch& branch : path.branches) {
      prefixes_.push_back(prefix);
      prefix.key = fold_hash(prefix.key, branch.taken);
      prefix.budget = after_paying(prefix.budget, branch, branch.taken);
      // A constraint that no delay within the bounds could break need not be kept.
      const auto constraint = constraint_of(branch, branch.taken);
      if (!constraint || !is_near(constraint->negated())) continue;
      constraints_.push_back(*constraint);
      prefix.constraints = constraints_.size();
    }
  }

  Neighbours find(std::uint32_t first_open_branch) {
    const std::vector<bool> leads_to_race = branches_leading_to_races();
    for (std::size_t index = 0; index < path_.branches.size() && has_effort_left(); ++index) {
      // An earlier run may have passed over a decision of timing, having seen no race after it.
      const bool can_wait = bounds_.prune && path_.branches[index].stake == Stake::timing;
      if (can_wait ? leads_to_race[index] : index >= first_open_branch) try_other_ways(index);
    }
    return {.candidates = std::move(found_), .complete = has_effort_left() && !path_.truncated};
  }

 private:
  // What holds before a branch.
  struct Prefix {
    std::uint64_t key = 0;
    Price budget;
    std::size_t constraints = 0;
  };

  [[nodiscard]] bool has_effort_left() const { return solver_.effort() < most_effort; }

  [[nodiscard]] Price after_paying(Price budget, const Branch& branch, std::uint32_t taken) const {
    if (branch.kind != Branch::Kind::choice) return budget;
    const Price& price = path_.prices[branch.index + taken];
    return {.jitter = budget.jitter - price.jitter, .delays = budget.delays - price.delays};
  }

  std::span<const Constraint> with(std::span<const Constraint> prefix, std::optional<Constraint> last) {
    scratch_.assign(prefix.begin(), prefix.end());
    if (last) scratch_.push_back(*last);
    return scratch_;
  }

  void try_other_ways(std::size_t index) {
    const Branch& branch = path_.branches[index];
    const Prefix& prefix = prefixes_[index];
    for (std::uint32_t way = 0; way < branch.alternatives; ++way) {
      const Price budget = after_paying(prefix.budget, branch, way);
      if (way == branch.taken || budget.jitter < 0 || budget.delays < 0) continue;
      const auto wanted = constraint_of(branch, way);
      if (wanted && !is_near(*wanted)) continue;
      const auto so_far = std::span(constraints_).first(prefix.constraints);
      if (const auto times = solver_.solve(with(so_far, wanted), branch.readings_before, budget)) {
        found_.push_back({.schedule = schedule_for(index, way, *times),
                          .first_open_branch = static_cast<std::uint32_t>(index + 1),
                          .key = fold_hash(prefix.key, way),
                          .sibling_key = fold_hash(prefix.key, branch.taken)});
      }
    }
  }

  [[nodiscard]] bool is_near(const Constraint& constraint) const {
    return solver_.could_hold(constraint, 2 * bounds_.jitter);
  }

  // For each reading, the work done in its turn and the one before. A turn more or fewer can move a clock read
  // from one side of that work to the other.
  [[nodiscard]] std::vector<Millis> recent_work() const {
    std::vector<Millis> worked;
    Millis last_turn = 0;
    Millis this_turn = 0;
    for (const Reading& reading : path_.readings) {
      if (reading.point.kind != PointKind::poll && reading.point.kind != PointKind::request) {
        this_turn += reading.gap.typical;
      }
      worked.push_back(last_turn + this_turn);
      if (reading.point.kind == PointKind::timers_phase || reading.point.kind == PointKind::task) {
        last_turn = std::exchange(this_turn, 0);
      }
    }
    return worked;
  }

  // A decision of timing moves later deadlines a little, so it matters if a close decision of order soon follows.
  [[nodiscard]] std::vector<bool> branches_leading_to_races() const {
    std::vector<bool> leads(path_.branches.size());
    const std::vector<Millis> worked = recent_work();
    std::optional<Millis> window_start;
    for (std::size_t index = leads.size(); index-- > 0;) {
      const Branch& branch = path_.branches[index];
      const auto other_way = constraint_of(branch, branch.taken == 0 ? 1 : 0);
      if (!other_way) continue;
      const auto [sooner, later] =
          std::minmax(path_.readings[other_way->first].ms, path_.readings[other_way->second].ms);
      if (branch.stake == Stake::timing) {
        leads[index] = window_start && later >= *window_start;
      } else if (shortfall_of(*other_way, path_) <= bounds_.jitter + worked[branch.readings_before - 1] ||
                 is_near(*other_way)) {
        window_start = std::min(window_start.value_or(sooner), sooner - bounds_.jitter);
      }
    }
    return leads;
  }

  [[nodiscard]] Schedule schedule_for(std::size_t last, std::uint32_t way, std::span<const Millis> times) const {
    Schedule schedule;
    std::size_t reading = 1;
    const auto add_readings_up_to = [&](std::size_t end) {
      for (; reading < end; ++reading) {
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
  std::vector<Candidate> found_;
};

}  // namespace

bool agrees_with_clock(const Path& path) {
  return std::ranges::all_of(path.branches, [&path](const Branch& branch) {
    const auto constraint = constraint_of(branch, branch.taken);
    return !constraint || shortfall_of(*constraint, path) <= 0;
  });
}

Neighbours find_neighbours(const Path& path, std::uint32_t first_open_branch, const SearchBounds& bounds) {
  Millis spent = 0;
  for (const Reading& reading : path.readings) {
    spent += std::max<Millis>(0, reading.ms - path.readings[reading.parent].ms - reading.gap.typical);
  }
  SearchBounds within = bounds;
  if (spent > 0 && bounds.most_growth) within.jitter = std::min(bounds.jitter, std::max(spent, *bounds.most_growth));
  return NeighbourFinder(path, within).find(first_open_branch);
}

}  // namespace phaseloop
