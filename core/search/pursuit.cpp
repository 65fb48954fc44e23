#include "core/search/pursuit.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "core/search/runner.hpp"

namespace phaseloop {
namespace {

// A lead's doubt is about the logarithm of the number of leads that are more promising.
constexpr std::size_t doubt_of_a_step_back = 2;
constexpr std::size_t most_points_to_move = 12;
constexpr Millis blind_leap = 15;

Schedule with_moved(Schedule schedule, Point point, Millis by) {
  const auto found = std::ranges::find(schedule, point, &Departure::point);
  if (found == schedule.end()) {
    schedule.push_back({.point = point, .amount = by});
  } else if ((found->amount += by) == 0) {
    schedule.erase(found);
  }
  return schedule;
}

// Turning one decision round moves an event past one other. Between threads there are so many of those that what led to
// the wrong line must also be able to leap behind the right one, and a long wait to end that much sooner.
std::vector<Trial> leaps_from(const Schedule& schedule, const Path& path, Millis leap) {
  std::vector<Trial> leaps;
  const auto add = [&](Point point, Millis by) {
    leaps.push_back({.schedule = with_moved(schedule, point, by), .first_open_branch = 0});
  };
  const auto is_request = [](const Reading& reading) { return reading.point.kind == PointKind::request; };
  const auto last_first = path.readings | std::views::reverse;
  for (const Reading* cause = &*std::ranges::find_if_not(last_first, is_request); cause != path.readings.data();
       cause = &path.readings[cause->parent]) {
    if (is_request(*cause) || cause->point.kind == PointKind::timer_set) add(cause->point, leap);
  }
  for (const Reading& reading : last_first) {
    const Millis slack = reading.ms - path.readings[reading.parent].ms - reading.gap.least;
    if (is_request(reading) && slack > 2) add(reading.point, -std::min(slack, leap));
  }
  return leaps;
}

// While one thread stalls, the others go on.
std::vector<Trial> stalls_in(const Schedule& schedule, const Path& path, Millis leap) {
  std::vector<Trial> stalls;
  for (const Reading& reading : path.readings | std::views::drop(1) | std::views::reverse) {
    if (reading.point.kind == PointKind::work) continue;
    stalls.push_back({.schedule = with_moved(schedule, reading.point, leap), .first_open_branch = 0});
    if (stalls.size() == most_points_to_move) break;
  }
  return stalls;
}

class Pursuit {
 public:
  Pursuit(const ApproachFunction& run, const SearchBounds& bounds) : run_(run), bounds_(bounds) {
    bounds_.prune = false;
    leads_[SIZE_MAX].emplace(0, Trial{.first_open_branch = 0});
  }

  std::optional<Order> run() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(bounds_.timeout_seconds);
    while (!leads_.empty() && tried_.size() < bounds_.max_runs && std::chrono::steady_clock::now() < deadline) {
      const Lead lead = take_lead();
      if (!tried_.insert(lead.trial.schedule).second) continue;
      std::optional<Attempt> attempt = attempt_with(lead.trial.schedule);
      if (!attempt) continue;
      if (attempt->approach.lines_missing == 0) return shortened(std::move(*attempt));
      go_on_from(lead, *attempt);
    }
    return std::nullopt;
  }

 private:
  struct Lead {
    Trial trial;
    // Of the run that it comes from.
    std::size_t lines_missing = 0;
    // It builds up until a run comes nearer.
    std::size_t doubt = 0;
  };
  struct Attempt {
    Schedule schedule;
    Approach approach;
    Path path;
  };

  // The nearest run may be a dead end, so those behind it get their turn as its leads grow doubtful.
  Lead take_lead() {
    auto best = leads_.begin();
    std::size_t least_doubt = SIZE_MAX;
    std::size_t handicap = 0;
    for (auto level = leads_.begin(); level != leads_.end(); ++level, handicap += doubt_of_a_step_back) {
      if (const std::size_t doubt = level->second.begin()->first + handicap; doubt < least_doubt) {
        least_doubt = doubt;
        best = level;
      }
    }
    auto taken = best->second.extract(best->second.begin());
    Lead lead{.trial = std::move(taken.mapped()), .lines_missing = best->first, .doubt = taken.key()};
    if (best->second.empty()) leads_.erase(best);
    return lead;
  }

  // Nothing if no machine could run it so, or not within the bounds.
  std::optional<Attempt> attempt_with(Schedule schedule) const {
    Attempt attempt{.schedule = std::move(schedule)};
    attempt.approach = run_(attempt.schedule, attempt.path, bounds_.jitter);
    const Outcome& outcome = attempt.approach.outcome;
    if (attempt.approach.lines_missing == 0 && outcome.misfit && std::erase(attempt.schedule, *outcome.misfit) > 0)
      return attempt_with(std::move(attempt.schedule));
    if (outcome.is_cut_off() || !agrees_with_clock(attempt.path) || !is_within(attempt.path, bounds_)) return {};
    return attempt;
  }

  void go_on_from(const Lead& lead, Attempt& attempt) {
    const std::size_t missing = attempt.approach.lines_missing;
    const Outcome& outcome = attempt.approach.outcome;
    const bool has_new_output = outputs_.insert(std::hash<std::string>{}(outcome.out)).second;
    const bool has_new_order = orders_.insert(outcome.order_digest).second;
    std::size_t doubt = lead.doubt + (has_new_output ? 0 : 1) + (has_new_order ? 0 : 1);
    if (missing < lead.lines_missing) doubt = has_new_output ? 0 : doubt / 2;
    const auto add = [&](std::vector<Trial> trials) {
      for (std::size_t index = 0; index < trials.size(); ++index)
        leads_[missing].emplace(doubt + static_cast<std::size_t>(std::bit_width(index + 1)), std::move(trials[index]));
    };

    attempt.path.course = {};
    std::vector<Trial> turns;
    Neighbours neighbours = find_neighbours(attempt.path, lead.trial.first_open_branch.value_or(0), bounds_);
    for (Candidate& candidate : neighbours.candidates | std::views::reverse)
      turns.push_back({.schedule = std::move(candidate.schedule), .first_open_branch = candidate.first_open_branch});
    add(std::move(turns));
    const Millis leap = attempt.approach.came_late_by.value_or(blind_leap) + 1;
    add(leaps_from(attempt.schedule, attempt.path, leap));
    add(stalls_in(attempt.schedule, attempt.path, std::max(leap, blind_leap)));
  }

  Order shortened(Attempt found) const {
    for (const Departure& departure : Schedule(found.schedule)) {
      Schedule shorter = found.schedule;
      if (std::erase(shorter, departure) == 0) continue;
      std::optional<Attempt> attempt = attempt_with(std::move(shorter));
      if (attempt && attempt->approach.lines_missing == 0) found = std::move(*attempt);
    }
    return {.outcome = std::move(found.approach.outcome), .schedule = std::move(found.schedule)};
  }

  const ApproachFunction& run_;
  SearchBounds bounds_;
  // By the lines that were missing from the run that they come from, and then by doubt.
  std::map<std::size_t, std::multimap<std::size_t, Trial>> leads_;
  std::set<Schedule> tried_;
  std::set<std::size_t> outputs_;
  std::set<std::uint64_t> orders_;
};

}  // namespace

std::optional<Order> pursue(const ApproachFunction& run, const SearchBounds& bounds) {
  return Pursuit(run, bounds).run();
}

}  // namespace phaseloop
