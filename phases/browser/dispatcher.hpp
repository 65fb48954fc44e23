#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/driver/driver.hpp"
#include "core/loop/checkpoint.hpp"
#include "phases/browser/alarms.hpp"
#include "phases/browser/profile.hpp"
#include "phases/browser/task_queues.hpp"
#include "phases/browser/timeline.hpp"

namespace phaseloop::browser {

// The program of a page or of a worker.
class Script : public Program {
 public:
  // https://html.spec.whatwg.org/#perform-a-microtask-checkpoint, step 4: notify about rejected promises.
  virtual void checkpoint_ended() {}
  // Sets the error of the callback that has just thrown aside, for as long as `meanwhile` runs.
  virtual void holding_error(Action meanwhile) { meanwhile(); }
};

inline constexpr Price unusual{.jitter = 1, .delays = 1};

// What the parts of one event loop share: its queues, what is on its way to them, and calls into its script.
class Dispatcher {
 public:
  Dispatcher(Driver& driver, Timeline& time, Script& script, const Profile& rules);

  // Names a piece of work, and tells the trace where it will wait.
  WorkId announce(StepKind kind, std::string_view label, Source source);
  // Queues a task, behind any that another thread has queued by now.
  void post(Source source, Action task, WorkId id = no_work_id);
  // Queues a task from another thread, at a moment to come.
  AlarmId post_at(Moment arrival, Source source, Action task);

  // Picks an alternative, of which the first is typical.
  std::size_t choose(PointKind kind, std::span<const Price> alternatives);
  // Whether something unusual happens, which costs a search as much as a delay of 1 ms.
  bool departs(PointKind kind);

  // One callback as a step, then its error if it threw, then a checkpoint.
  template <typename Callable>
  void call(const Step& step, Callable&& function) {
    if (begin(step)) finish(function());
  }
  bool begin(const Step& step);
  // Ends the step and reports its error. `before_jobs` runs ahead of the checkpoint.
  void finish(Completion completion, Action before_jobs = {});
  // For a task that makes several callbacks, as an event does: all but the first are steps of their own.
  void begin_next_callback(std::string_view label);
  void run_checkpoint();

  [[nodiscard]] bool has_ended() const { return closed || monitor.stopped(); }
  void close();

  Clock& clock;
  Chooser& chooser;
  Monitor& monitor;
  Timeline& timeline;
  const Profile& profile;

  TaskQueues tasks;
  // What other threads send takes its place in a queue on arrival, even in the middle of a task.
  Alarms arrivals;
  // What the loop times itself is looked at only between tasks.
  Alarms deadlines;
  bool closed = false;

 private:
  void end_step();

  Script& script_;
  Checkpoint checkpoint_;
  Step step_;
  bool in_step_ = false;
};

}  // namespace phaseloop::browser
