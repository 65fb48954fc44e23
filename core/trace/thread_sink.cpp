#include "core/trace/thread_sink.hpp"

#include <utility>

namespace phaseloop {

ThreadSink::ThreadSink(const Monitor& main, std::uint32_t thread) : main_(main), thread_(thread) {}

void ThreadSink::phase_began(Phase phase, std::uint64_t /*turn*/) { phase_ = phase; }

void ThreadSink::queued(const QueuedWork& work) {
  const std::string label = label_for(work.label, work.kind);
  QueuedWork renamed = work;
  renamed.id = in_trace(work.id);
  renamed.label = label;
  // It does not keep the main thread's loop alive.
  renamed.referenced = false;
  waiting_.insert(work.id);
  target().queued(renamed);
}

void ThreadSink::dropped(WorkId id) {
  waiting_.erase(id);
  target().dropped(in_trace(id));
}

void ThreadSink::step_began(const Step& step) {
  waiting_.erase(step.id);
  if (step.kind != StepKind::tick && step.kind != StepKind::job) target().phase_began(phase_, main_.turn());
  const std::string label = label_for(step.label, step.kind);
  if (step.kind == StepKind::script) {
    target().step_began({.kind = StepKind::io, .id = std::exchange(start_, no_work_id), .rule = Rule::worker_thread});
  } else {
    target().step_began({.kind = step.kind, .id = in_trace(step.id), .rule = step.rule, .label = label});
  }
}

void ThreadSink::step_ended() { target().step_ended(); }

void ThreadSink::point_reached(Point point) { target().point_reached(point); }

void ThreadSink::printed(int descriptor, std::string_view text) { target().printed(descriptor, text); }

void ThreadSink::noted(std::string_view text, Rule rule) { target().noted(text, rule); }

void ThreadSink::drop_all() {
  if (start_ != no_work_id) target().dropped(start_);
  for (const WorkId id : std::exchange(waiting_, {})) target().dropped(in_trace(id));
}

TraceSink& ThreadSink::target() const {
  static TraceSink nobody;
  return main_.sink() != nullptr ? *main_.sink() : nobody;
}

WorkId ThreadSink::in_trace(WorkId id, std::uint32_t thread) {
  return id == no_work_id ? id : id | (WorkId{thread} << 40U);
}

std::string ThreadSink::label_for(std::string_view label, StepKind kind) const {
  return std::string(label.empty() ? describe(kind).label : label) + " in worker " + std::to_string(thread_);
}

}  // namespace phaseloop
