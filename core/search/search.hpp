#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/loop/outcome.hpp"
#include "core/schedule/path.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

struct SearchBounds {
  // How much unexpected delay one run may have, and in how many places.
  Millis jitter = 5;
  int delays = 3;
  // If set, a run that has a delay already leads only to runs with no more than that, or than this.
  // A long delay can then outlast the next timer without going on to outlast a whole polling loop.
  std::optional<Millis> most_growth;
  std::size_t max_runs = 20'000;
  double timeout_seconds = 8;
  // A worker that uses more processor time for one run, or is blocked for longer, is ended.
  double stuck_seconds = 6;
  // Worker processes; 0 for one on each core.
  unsigned jobs = 0;
  std::uint64_t seed = 1;
  // Without pruning, every decision is tried both ways, even where all that can follow has been seen.
  bool prune = true;
};

// Runs the program once on the virtual driver, with `Chooser(schedule, &path, jitter)`. It is called many
// times, and perhaps in other processes. Equal schedules must give equal runs.
using RunFunction = std::function<Outcome(const Schedule& schedule, Path& path, Millis jitter)>;

// An outcome, with the schedule of fewest departures that was found to give it.
struct Order {
  Outcome outcome;
  Schedule schedule;
};

struct SearchResult {
  // The typical order first, then by fewest departures.
  std::vector<Order> orders;
  std::size_t runs = 0;
  // `none` if every order within the bounds was found. Else what ended the search, or cut one of its runs off.
  Stop stop = Stop::none;
  // The name of that, if there is one.
  std::optional<std::string> stopped_by;
  // Whether the search went over to sampling.
  bool sampled = false;
  // Those of all its runs. A search with any may have missed orders, whatever `stop` says.
  std::vector<Gap> gaps;
  // If the program draws random numbers: how many seeds were tried, and a schedule whose seed changed the outcome.
  int seeds = 0;
  std::optional<Schedule> changed_by_seed;
};

struct SearchHooks {
  // Called often, with the result so far. Returning false ends the search, as "enough".
  std::function<bool(const SearchResult&)> progress;
  // Polled while the search waits. Returning true ends it, as "interrupted".
  std::function<bool()> interrupted;
  // What tells one order from another. By default, standard output and the exit code.
  std::function<std::string(const Outcome&)> identify;
};

class Runner;

// Lists the orders in which a program can run. The result is the same for any runner, unless time runs out.
SearchResult search(Runner& runner, const SearchBounds& bounds, const SearchHooks& hooks = {});
// The same with a ForkingRunner, so call it from a process with one thread.
SearchResult search(const RunFunction& run, const SearchBounds& bounds, const SearchHooks& hooks = {});

}  // namespace phaseloop
