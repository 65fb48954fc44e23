#include "app/commands/hunt/racing.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

namespace phaseloop::app::hunt {
namespace {

bool on_same_line(const Work& first, const Work& second) {
  return first.site->line == second.site->line && first.site->caller == second.site->caller;
}

// A reading is compared with the one before it, or else the one after.
const Work* other_reading(const Work& reading, std::span<const Work> works) {
  const Work* found = nullptr;
  for (const Work& other : works) {
    if (other.site->sort != Sort::clock || other.thread != reading.thread || &other == &reading) continue;
    if (other.begin < reading.begin || found == nullptr) found = &other;
  }
  return found;
}

// The work itself, and all that its callback led to.
std::set<const Work*> effects_of(const Work& work, std::span<const Work> works) {
  std::set<const Work*> effects{&work};
  for (const Work& other : works) {
    if (other.cause && effects.contains(&works[*other.cause])) effects.insert(&other);
  }
  return effects;
}

// The work itself, if nothing else is to be seen.
const Work* next_elsewhere(const Work& work, std::span<const Work> works) {
  const std::set<const Work*> effects = effects_of(work, works);
  const Work* next = &work;
  for (const Work& other : works) {
    if (other.begin < work.begin || on_same_line(other, work) || effects.contains(&other)) continue;
    if (next == &work || other.begin < next->begin) next = &other;
  }
  return next;
}

// The timers that were set after the work had ended and do not follow from it. A long hold lets those by too.
std::vector<Neighbour> later_timers(const Place& place, std::span<const Work> works) {
  std::vector<Neighbour> timers;
  if (place.neighbours.empty() || place.point != Point::hold) return timers;
  const std::set<const Work*> effects = effects_of(*place.work, works);
  for (const Work& other : works) {
    const bool is_in_other_test = !place.work->site->test.empty() && other.site->test != place.work->site->test;
    if (!other.is_timer() || !other.called_back || other.begin < place.work->end || is_in_other_test) continue;
    if (!effects.contains(&other)) timers.push_back({.work = &other, .gap = other.end - place.time});
  }
  return timers;
}

}  // namespace

std::vector<Work> racing_pair(const Place& place, int delay, std::span<const Work> works) {
  const Work& work = *place.work;
  // The neighbour whose gap best explains the delay. A timer's gap is the surer, and another line says more.
  const auto misfit = [&](const Neighbour& neighbour) {
    const double distance = std::abs(std::log((neighbour.gap + 2) / (delay + 1)));
    return distance + (neighbour.work->is_timer() ? 0 : 0.3) + (on_same_line(*neighbour.work, work) ? 0.5 : 0) +
           (neighbour.work->site == work.site ? 0.3 : 0) +
           (neighbour.work->called_back || neighbour.work->is_timer() ? 0 : 1);
  };
  std::vector<Neighbour> candidates = place.neighbours;
  std::ranges::copy(later_timers(place, works), std::back_inserter(candidates));
  const auto best = std::ranges::min_element(candidates, {}, misfit);
  const Work* other = best == candidates.end() ? nullptr : best->work;
  if (work.site->sort == Sort::clock && (other == nullptr || misfit(*best) > 0.3)) {
    if (const Work* reading = other_reading(work, works)) other = reading;
  }
  return {other == nullptr ? *next_elsewhere(work, works) : *other, work};
}

std::vector<Work> racing_pair(std::span<const Work> passing, std::span<const Work> failing) {
  const auto name_of = [](const Work& work) { return std::pair(work.site->key, work.occurrence); };
  std::map<std::pair<std::string, int>, const Work*> usual;
  for (const Work& work : passing) {
    if (work.called_back) usual.emplace(name_of(work), &work);
  }
  // The work that was overtaken most often, and the last that overtook it.
  std::vector<Work> pair;
  std::size_t most = 0;
  for (const Work& late : failing) {
    const auto late_before = usual.find(name_of(late));
    if (late_before == usual.end()) continue;
    std::size_t count = 0;
    const Work* last = nullptr;
    for (const Work& early : failing) {
      if (!early.called_back || early.end < late.begin || (late.called_back && early.end >= late.end)) continue;
      const auto early_before = usual.find(name_of(early));
      if (early_before == usual.end() || early_before->second->end <= late_before->second->end) continue;
      ++count;
      if (last == nullptr || early.end > last->end) last = &early;
    }
    if (count <= most) continue;
    most = count;
    pair = {*last, late};
  }
  return pair;
}

}  // namespace phaseloop::app::hunt
