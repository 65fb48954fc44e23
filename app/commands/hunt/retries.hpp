// Code that checks, sleeps and checks again shows no sleep in a run whose first check passes. A short hold then brings
// the sleep out, and only a longer one can outlast all the tries.
#pragma once

#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/commands/hunt/trials.hpp"

namespace phaseloop::app::hunt {

class RetryFinder {
 public:
  // `prospects` were found in `usual_works`.
  RetryFinder(std::span<const Work> usual_works, Prospects& prospects, int stretch);

  // A long trial for each of the `applied` holds during which the code slept, where usually it does not.
  // The sleep becomes a neighbour of that place, and lives as long as this object.
  std::vector<Trial> longer_holds(std::span<const Trial> applied, const RunLog& log);

 private:
  [[nodiscard]] bool may_have_caused(const Trial& trial, const Work& sleep, const RunLog& log) const;

  std::vector<Place>& places_;
  int long_delay_;
  std::set<std::string> usual_timers_;
  // The places that have a long trial.
  std::set<std::size_t> covered_;
  std::deque<Work> sleeps_;
};

}  // namespace phaseloop::app::hunt
