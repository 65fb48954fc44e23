#pragma once

// All runs of a search are alike up to the first point at which one of them departs. Where getting there is slow, as it
// is when packages are loaded, a worker pauses there, and each trial is a fork that makes only the rest of the run. If
// a trial departs sooner, the worker starts over and pauses sooner, and once none has departed there for a while, it
// moves on. The results are those of whole runs.

#include <cstdint>
#include <ctime>
#include <functional>
#include <map>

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

  // Call it before the program starts. `on_resume` is called after each pause, to restart the run's time limit.
  void watch(Chooser& chooser, Monitor& monitor, std::function<void()> on_resume);
  // Call it when the program has ended. A fork answers and exits here, which spares it the tearing down.
  void finish(const Outcome& outcome);

 private:
  enum class Stage : std::uint8_t { starting, whole_run, fork, abandoned };

  SharedStart(const Run& run, const WorkerPool::Channel& channel) : run_(run), channel_(channel) {}

  [[noreturn]] void serve();
  void take_question();
  Outcome run_from_the_start();
  void reach(Point point);
  [[nodiscard]] bool is_worth_pausing();
  [[nodiscard]] bool is_in_use(Point point) const;
  void pause(Point point);
  void pass(Point point);
  [[nodiscard]] bool has_passed(Point point) const;
  [[nodiscard]] bool can_start_here(Millis jitter) const;

  const Run& run_;
  const WorkerPool::Channel& channel_;
  TrialQuestion question_;
  std::uint64_t questions_ = 0;
  // For each point, the number of the last question that departed there.
  std::map<Point, std::uint64_t> departures_;
  // For how many questions a point stays in use. A look at the clock while packages load is tried only for a while.
  std::uint64_t memory_ = 8;
  int slow_starts_in_a_row_ = 0;

  // These tell of the current run.
  Stage stage_ = Stage::starting;
  std::clock_t began_ = 0;
  Path path_;
  std::map<PointKind, std::uint32_t> passed_;
  Chooser* chooser_ = nullptr;
  Monitor* monitor_ = nullptr;
  std::function<void()> on_resume_;
};

}  // namespace phaseloop
