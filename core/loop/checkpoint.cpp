#include "core/loop/checkpoint.hpp"

namespace phaseloop {

Completion Checkpoint::drain() {
  if (draining_) return Completion::returned;
  draining_ = true;
  const Completion completion = drain_until_empty();
  draining_ = false;
  return completion;
}

Completion Checkpoint::drain_until_empty() {
  while (!monitor_.stopped()) {
    if (run_ticks() == Completion::threw) return Completion::threw;
    run_jobs();
    if (program_.next_tick() != no_work_id) continue;
    if (!program_.has_rejections() || monitor_.stopped()) break;

    monitor_.begin_microtask({.kind = StepKind::rejections, .rule = Rule::rejections_after_drain});
    const Program::Reported reported = program_.report_rejections();
    monitor_.end_step();
    if (reported.completion == Completion::threw) return Completion::threw;
    if (!reported.restarts_drain) break;
  }
  return Completion::returned;
}

Completion Checkpoint::run_ticks() {
  for (WorkId id = program_.next_tick(); id != no_work_id && !monitor_.stopped(); id = program_.next_tick()) {
    clock_.charge(Cost::microtask);
    monitor_.begin_microtask({.kind = StepKind::tick, .id = id, .rule = Rule::ticks_first});
    const Completion completion = program_.run_tick();
    monitor_.end_step();
    if (completion == Completion::threw) return completion;
  }
  return Completion::returned;
}

void Checkpoint::run_jobs() {
  while (program_.has_jobs() && !monitor_.stopped()) {
    clock_.charge(Cost::microtask);
    monitor_.begin_microtask({.kind = StepKind::job, .rule = job_rule_});
    const Completion completion = program_.run_job();
    monitor_.end_step();
    if (completion == Completion::threw) report_uncaught();
  }
}

void Checkpoint::report_uncaught() {
  if (monitor_.stopped()) return;
  monitor_.begin_microtask({.kind = StepKind::uncaught, .rule = Rule::uncaught_at_once});
  program_.report_uncaught();
  monitor_.end_step();
  if (after_uncaught_ && !monitor_.stopped()) after_uncaught_();
}

}  // namespace phaseloop
