#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "phases/browser/dispatcher.hpp"

namespace phaseloop::browser {

// setTimeout and setInterval: https://html.spec.whatwg.org/#timer-initialisation-steps.
//
// Chromium makes each timer a task, queued between tasks once it is due. Firefox keeps its timers apart, and
// its timer thread queues one task that runs all that are due.
class Timers {
 public:
  using Id = std::int32_t;

  Timers(Dispatcher& dispatcher, bool in_worker);

  // Ids start at 1, and timeouts and intervals share them.
  Id set(std::int32_t timeout, bool repeats, Callback callback);
  // Where timers run in batches, so do the waits of other APIs. Their ids are negative.
  [[nodiscard]] bool runs_batches() const { return dispatcher_.profile.timer_batch > 0; }
  Id wait_in_batch(Nanos delay, Action when_due);
  void clear(Id id);
  void drop_all();
  void set_hidden(bool hidden);

  [[nodiscard]] std::optional<Moment> next_deadline() const;
  // How many of the tasks in the queues are there because a timer's time has come.
  [[nodiscard]] std::size_t tasks_queued() const { return tasks_fallen_due_ + (batch_queued_ ? 1 : 0); }

 private:
  struct Timer {
    Callback callback;
    // In place of the callback, for another API's wait.
    Action when_due;
    WorkId work = no_work_id;
    Nanos timeout = 0;
    bool repeats = false;
    int nesting_level = 0;
    // What the wait counts from, and how long it is with the clamp.
    Moment since;
    Nanos wait = 0;
    AlarmId alarm = no_alarm;
    WaitId in_course = no_wait;
    Rule rule = Rule::web_timer;
  };

  Alarms& alarms() { return runs_batches() ? batched_ : dispatcher_.deadlines; }
  [[nodiscard]] Nanos clamped(Nanos timeout) const;

  void start(Id id, Timer& timer, Moment since);
  void arm(Id id, Timer& timer);
  Moment deadline_of(Timer& timer);
  void fall_due(Id id);
  void run(Id id);
  void restart_on_grid(Id id, Timer& timer, Moment now);
  void restart_after_run(Id id, Timer& timer, Moment began);

  void arm_batch();
  void run_batch();
  bool batch_gives_way(Moment began);

  Dispatcher& dispatcher_;
  bool in_worker_;
  bool hidden_ = false;
  std::map<Id, std::shared_ptr<Timer>> active_;
  Id last_id_ = 0;
  Id last_wait_id_ = 0;
  // That of the running timer, and zero in any other task.
  int nesting_level_ = 0;
  std::size_t tasks_fallen_due_ = 0;

  Alarms batched_;
  std::deque<Id> batch_;
  AlarmId batch_alarm_ = no_alarm;
  bool batch_queued_ = false;
};

}  // namespace phaseloop::browser
