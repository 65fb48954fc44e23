#include "app/commands/hunt/retries.hpp"

#include <algorithm>

namespace phaseloop::app::hunt {

RetryFinder::RetryFinder(std::span<const Work> usual_works, Prospects& prospects, int stretch)
    : places_(prospects.places), long_delay_(std::min(polling_delay, stretch)) {
  for (const Work& work : usual_works) {
    if (work.is_timer()) usual_timers_.insert(work_name(work.site->key, work.occurrence));
  }
  for (const Trial& trial : prospects.trials) {
    if (trial.until == nullptr && trial.delay >= long_delay_) covered_.insert(trial.place);
  }
}

// Whether the hold was under way when the sleep began, or had only just ended.
bool RetryFinder::may_have_caused(const Trial& trial, const Work& sleep, const RunLog& log) const {
  const Place& place = places_[trial.place];
  const TestName& test = place.work->site->test;
  if (!is_held(place.point) || (!test.empty() && !sleep.site->test.empty() && test != sleep.site->test)) return false;
  const double since = sleep.begin - log.delayed_places.at(place.name());
  return since >= 0 && since < trial.delay + longest_answer;
}

std::vector<Trial> RetryFinder::longer_holds(std::span<const Trial> applied, const RunLog& log) {
  std::vector<Trial> longer;
  for (const Work& sleep : log.works) {
    if (!sleep.called_back || usual_timers_.contains(work_name(sleep.site->key, sleep.occurrence))) continue;
    for (const Trial& hold : applied) {
      if (!may_have_caused(hold, sleep, log) || !covered_.insert(hold.place).second) continue;
      Place& place = places_[hold.place];
      const double gap = sleep.end - log.delayed_places.at(place.name());
      place.neighbours.push_back({.work = &sleeps_.emplace_back(sleep), .gap = gap});
      longer.push_back({.place = hold.place, .delay = long_delay_, .reach = gap});
    }
  }
  return longer;
}

}  // namespace phaseloop::app::hunt
