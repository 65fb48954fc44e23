#pragma once

#include <deque>
#include <utility>

#include "core/loop/monitor.hpp"
#include "core/loop/program.hpp"

namespace phaseloop {

// A program written in C++: its ticks and jobs are plain functions.
class SimpleProgram final : public Program {
 public:
  explicit SimpleProgram(Monitor& monitor) : monitor_(monitor) {}

  void queue_tick(Callback tick) {
    ticks_.emplace_back(monitor_.new_tick_id(), std::move(tick));
    monitor_.queued({.id = ticks_.back().first, .kind = StepKind::tick});
  }
  void queue_job(Callback job) { jobs_.push_back(std::move(job)); }
  // Without a handler, a callback that ends in Completion::threw stops the run.
  void on_uncaught(Action handler) { on_uncaught_ = std::move(handler); }

  [[nodiscard]] WorkId next_tick() const override { return ticks_.empty() ? no_work_id : ticks_.front().first; }
  Completion run_tick() override { return take_first(ticks_).second(); }
  [[nodiscard]] bool has_jobs() const override { return !jobs_.empty(); }
  Completion run_job() override { return take_first(jobs_)(); }
  void report_uncaught() override { on_uncaught_ ? on_uncaught_() : monitor_.stop(Stop::exited); }

 private:
  template <typename Entry>
  static Entry take_first(std::deque<Entry>& queue) {
    Entry first = std::move(queue.front());
    queue.pop_front();
    return first;
  }

  Monitor& monitor_;
  std::deque<std::pair<WorkId, Callback>> ticks_;
  std::deque<Callback> jobs_;
  Action on_uncaught_;
};

// Makes a Callback of a function that returns nothing.
template <typename Callable>
Callback returning(Callable function) {
  return [function = std::move(function)]() mutable {
    function();
    return Completion::returned;
  };
}

}  // namespace phaseloop
