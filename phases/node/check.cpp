#include "phases/node/check.hpp"

#include <utility>

namespace phaseloop::node {

void CheckPhase::queue(Immediate& immediate) {
  dispatcher_.clock.charge(Cost::immediate_set);
  immediate.id_ = dispatcher_.monitor.queue(StepKind::immediate);
  immediate.active_ = true;
  immediate.retain();
  ++count_;
  if (immediate.referenced_) ++referenced_;
  queue_.push_back(immediate);
}

void CheckPhase::clear(Immediate& immediate) {
  if (!immediate.active_) return;
  dispatcher_.monitor.dropped(immediate.id_);
  take_out(immediate);
  immediate.release();
}

void CheckPhase::miscount(bool referenced) {
  --count_;
  if (referenced) --referenced_;
}

void CheckPhase::set_referenced(Immediate& immediate, bool referenced) {
  if (!immediate.active_ || std::exchange(immediate.referenced_, referenced) == referenced) return;
  referenced ? ++referenced_ : --referenced_;
  dispatcher_.monitor.referenced(immediate.id_, referenced);
}

void CheckPhase::run() {
  dispatcher_.begin_phase(Phase::check);
  if (prelude_) prelude_();
  if (dispatcher_.profile.has(Switch::drains_entering_check) && dispatcher_.checkpoint.has_work()) dispatcher_.drain();
  if (queue_.empty() || count_ == 0) return;

  batch_.take_all(queue_);
  for (Rule rule = Rule::check_batch; !dispatcher_.survived(run_batch(rule)); rule = Rule::check_after_throw) {
    if (!batch_.empty()) continue;
    if (!dispatcher_.profile.has(Switch::next_batch_after_throw)) return;
    batch_.take_all(queue_);
  }
  dispatcher_.drain();
}

Completion CheckPhase::run_batch(Rule rule) {
  const bool drains_between = dispatcher_.profile.has(Switch::drains_after_each_callback);
  while (!batch_.empty() && !dispatcher_.monitor.stopped()) {
    Immediate& immediate = *batch_.front();
    take_out(immediate);
    const Completion completion = dispatcher_.call({.kind = StepKind::immediate, .id = immediate.id_, .rule = rule},
                                                   Cost::immediate_callback, [&immediate] { return immediate.run(); });
    immediate.release();
    if (completion == Completion::threw) return completion;
    if (drains_between && !batch_.empty() && dispatcher_.checkpoint.drain() == Completion::threw) {
      return Completion::threw;
    }
    rule = Rule::check_batch;
  }
  return Completion::returned;
}

void CheckPhase::take_out(Immediate& immediate) {
  immediate.unlink();
  immediate.active_ = false;
  --count_;
  if (std::exchange(immediate.referenced_, false)) --referenced_;
}

void CheckPhase::drop_all() {
  for (IntrusiveList<Immediate>* list : {&batch_, &queue_}) {
    while (Immediate* immediate = list->front()) {
      take_out(*immediate);
      immediate->release();
    }
  }
}

}  // namespace phaseloop::node
