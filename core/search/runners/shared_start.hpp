#pragma once

// All runs of a search are alike up to the first point at which one of them departs. Where getting there is slow, as it
// is when packages are loaded, a worker pauses there, and each trial is a fork that makes only the rest of the run. If
// a trial departs a little sooner, the worker starts over and pauses sooner. If it departs in the first half of the
// run, as at a look at the clock while packages load, a fork makes its whole run aside. The results are those of whole
// runs.

#include <cstdint>
#include <ctime>
#include <functional>
#include <map>
#include <optional>

#include "core/loop/monitor.hpp"
#include "core/schedule/chooser.hpp"
#include "core/search/runners/forking_runner.hpp"

namespace phaseloop {

class SharedStart {
 public:
  // A RunFunction that also calls `watch` and `finish`. One with effects outside its process must call neither.
  using Run = std::function<Outcome(const Schedule& schedule, Path& path, Millis jitter, SharedStart& start)>;

  // For a ForkingRunner.
  static WorkerPool::Server server(Run run);

  // Call it before the program starts. `on_fork` is called in each fork, to restart the run's time limit.
  void watch(Chooser& chooser, Monitor& monitor, std::function<void()> on_fork);
  // Call it when the program has ended. A fork answers and exits here, which spares it the tearing down.
  void finish(const Outcome& outcome);

 private:
  enum class Stage : std::uint8_t { starting, whole_run, fork, abandoned };

  SharedStart(const Run& run, const WorkerPool::Channel& channel) : run_(run), channel_(channel) {}

  [[noreturn]] void serve();
  void take_question();
  Outcome run_from_the_start();
  void reach(Point point);
  void pause(std::clock_t elapsed);
  [[nodiscard]] bool can_start_here(Millis jitter) const;
  [[nodiscard]] bool departs_within(std::clock_t span) const;

  const Run& run_;
  const WorkerPool::Channel& channel_;
  TrialQuestion question_;
  // Where the trials so far have departed, and how long a run took to get there when it last did.
  std::map<Point, std::optional<std::clock_t>> departures_;
  std::optional<std::clock_t> last_whole_run_;
  bool is_slow_ = false;
  // True in a fork that makes one whole run.
  bool is_aside_ = false;

  // These tell of the current run.
  Stage stage_ = Stage::starting;
  std::clock_t began_ = 0;
  Path path_;
  std::map<PointKind, std::uint32_t> passed_;
  Chooser* chooser_ = nullptr;
  Monitor* monitor_ = nullptr;
  std::function<void()> on_fork_;
};

}  // namespace phaseloop
