#include "phases/node/timers.hpp"

#include <utility>

namespace phaseloop::node {
namespace {

StepKind kind_of(const Timer& timer) { return timer.repeats() ? StepKind::interval : StepKind::timeout; }

}  // namespace

std::unique_ptr<TimersPhase> TimersPhase::create(Dispatcher& dispatcher, HandleCloser close_handle) {
  const auto make = dispatcher.profile.has(Switch::one_timer_handle) ? timers_on_one_handle : timers_on_many_handles;
  return make(dispatcher, std::move(close_handle));
}

void TimersPhase::start(Timer& timer) {
  if (timer.cleared_) return;
  if (!timer.active_) {
    const bool revived = timer.id_ != no_work_id;
    if (revived && dispatcher_.profile.has(Switch::refresh_revives_unreferenced)) timer.referenced_ = false;
    timer.id_ = dispatcher_.monitor.new_id();
    timer.active_ = true;
    timer.retain();
    if (timer.referenced_) ++referenced_;
  }
  dispatcher_.clock.charge(Cost::timer_set);
  schedule(timer);
  dispatcher_.clock.charge(Cost::timer_armed);
}

void TimersPhase::clear(Timer& timer) {
  timer.cleared_ = true;
  if (!timer.active_) return;
  dispatcher_.monitor.dropped(timer.id_);
  unschedule(timer);
  retire(timer);
}

void TimersPhase::lose(Timer& timer) {
  if (timer.active_ && timer.referenced_ && dispatcher_.profile.has(Switch::one_timer_handle)) lost_referenced_ = true;
  clear(timer);
}

void TimersPhase::set_referenced(Timer& timer, bool referenced) {
  if (std::exchange(timer.referenced_, referenced) == referenced || !timer.active_) return;
  referenced ? ++referenced_ : --referenced_;
  dispatcher_.monitor.referenced(timer.id_, referenced);
}

void TimersPhase::run() {
  dispatcher_.course.look_for_timers();
  run_due();
  dispatcher_.course.look_for_timers();
}

Completion TimersPhase::fire(Timer& timer, Rule rule) {
  // With other timing, the loop could have ended first.
  if (!keeps_loop_alive() && !dispatcher_.driver.keeps_loop_alive()) dispatcher_.course.note_open_to_timers();
  dispatcher_.course.begin_timer_step(timer.wait_);
  const Completion completion = dispatcher_.call({.kind = kind_of(timer), .id = timer.id_, .rule = rule},
                                                 Cost::timer_callback, [&timer] { return timer.run(); });
  // In these cases the next timer, if it is due, runs before the drain.
  if (completion == Completion::threw ||
      (!dispatcher_.profile.has(Switch::drains_after_each_callback) && dispatcher_.checkpoint.has_work())) {
    dispatcher_.course.note_open_to_timers();
  }
  return completion;
}

void TimersPhase::note_own_handle(Timer& timer) {
  if (timer.wait_ == no_wait) return;
  dispatcher_.course.drop(timer.wait_);
  timer.wait_ = dispatcher_.course.begin({.due = timer.started_.ms + timer.whole_delay()});
}

void TimersPhase::begin_wait(Timer& timer, Instant started, Instant due, bool in_list) {
  timer.started_ = started;
  // A timer that has been found due runs even if the drain before it refreshes it.
  if (timer.wait_ != no_wait) dispatcher_.course.note_open_to_timers();
  dispatcher_.course.drop(timer.wait_);
  timer.wait_ =
      dispatcher_.course.begin({.due = due.ms, .list = in_list ? std::optional(timer.whole_delay()) : std::nullopt});
  if (dispatcher_.monitor.sink() == nullptr) return;
  QueuedWork work{.id = timer.id_, .kind = kind_of(timer), .due = due.ms, .referenced = timer.referenced_};
  if (timer.under_floor_) work.lengthened = {.rule = Rule::timer_floor, .milliseconds = 1};
  dispatcher_.monitor.queued(work);
}

void TimersPhase::retire(Timer& timer) {
  if (!std::exchange(timer.active_, false)) return;
  dispatcher_.course.drop(timer.wait_);
  timer.unlink();
  if (timer.referenced_) --referenced_;
  timer.release();
}

}  // namespace phaseloop::node
