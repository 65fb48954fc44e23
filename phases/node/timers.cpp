#include "phases/node/timers.hpp"

#include <utility>

namespace phaseloop::node {
namespace {

StepKind kind_of(const Timer& timer) { return timer.repeats() ? StepKind::interval : StepKind::timeout; }

}  // namespace

std::unique_ptr<TimersPhase> TimersPhase::create(Dispatcher& dispatcher, Surroundings surroundings) {
  const auto make = dispatcher.profile.has(Switch::one_timer_handle) ? timers_on_one_handle : timers_on_many_handles;
  return make(dispatcher, std::move(surroundings));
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

void TimersPhase::set_referenced(Timer& timer, bool referenced) {
  if (std::exchange(timer.referenced_, referenced) == referenced || !timer.active_) return;
  referenced ? ++referenced_ : --referenced_;
  dispatcher_.monitor.referenced(timer.id_, referenced);
}

Completion TimersPhase::fire(Timer& timer, Rule rule) {
  return dispatcher_.call({.kind = kind_of(timer), .id = timer.id_, .rule = rule}, Cost::timer_callback,
                          [&timer] { return timer.run(); });
}

void TimersPhase::begin_wait(Timer& timer, Instant started, Instant due) {
  timer.started_ = started;
  if (dispatcher_.monitor.sink() == nullptr) return;
  QueuedWork work{.id = timer.id_, .kind = kind_of(timer), .due = due.ms, .referenced = timer.referenced_};
  if (timer.under_floor_) work.lengthened = {.rule = Rule::timer_floor, .milliseconds = 1};
  dispatcher_.monitor.queued(work);
}

void TimersPhase::retire(Timer& timer) {
  if (!std::exchange(timer.active_, false)) return;
  timer.unlink();
  if (timer.referenced_) --referenced_;
  timer.release();
}

Stake TimersPhase::stake_of_waiting() const {
  if (!dispatcher_.chooser.is_recording()) return Stake::order;
  const bool alone = keeps_loop_alive() && !dispatcher_.checkpoint.has_work() && !surroundings_.others_wait();
  return alone ? Stake::timing : Stake::order;
}

}  // namespace phaseloop::node
