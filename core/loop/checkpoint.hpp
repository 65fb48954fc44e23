#pragma once

#include <utility>

#include "core/driver/clock.hpp"
#include "core/loop/monitor.hpp"
#include "core/loop/program.hpp"

namespace phaseloop {

// The drain that follows callbacks: ticks, then jobs, until both are gone, then rejections. A browser
// has no ticks, which makes this its microtask checkpoint.
class Checkpoint {
 public:
  // `after_uncaught` runs after each error that the program survives, and may be empty.
  Checkpoint(Program& program, Monitor& monitor, Clock& clock, Action after_uncaught = {})
      : program_(program), monitor_(monitor), clock_(clock), after_uncaught_(std::move(after_uncaught)) {}

  // A tick that throws abandons the drain, and its error is the caller's to report. A job's error is
  // reported here, and the drain goes on. Called during a drain, this does nothing.
  Completion drain();

  [[nodiscard]] bool has_work() const {
    return program_.next_tick() != no_work_id || program_.has_jobs() || program_.has_rejections();
  }

  // The rule that the trace gives for a job.
  void cite_for_jobs(Rule rule) { job_rule_ = rule; }

  // Jobs alone, as after the exit listeners.
  void run_jobs();

  // Has the program report the error of the callback that has just thrown, as a step of its own.
  void report_uncaught();

 private:
  Completion drain_until_empty();
  Completion run_ticks();

  Program& program_;
  Monitor& monitor_;
  Clock& clock_;
  Action after_uncaught_;
  Rule job_rule_ = Rule::jobs_after_ticks;
  bool draining_ = false;
};

}  // namespace phaseloop
