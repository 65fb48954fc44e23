#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "core/loop/monitor.hpp"

namespace phaseloop {

// Puts a worker thread's steps into the main thread's trace, under the worker's name. Its waits are left out, and so
// are the phases in which it runs nothing.
class ThreadSink final : public TraceSink {
 public:
  ThreadSink(const Monitor& main, std::uint32_t thread);

  void phase_began(Phase phase, std::uint64_t turn) override;
  void queued(const QueuedWork& work) override;
  void dropped(WorkId id) override;
  void step_began(const Step& step) override;
  void step_ended() override;
  void point_reached(Point point) override;
  void printed(int descriptor, std::string_view text) override;
  void noted(std::string_view text, Rule rule) override;

  // Each thread numbers its own work.
  static WorkId in_trace(WorkId id, std::uint32_t thread);
  // Its first step is this work of its parent's.
  void starts_as(WorkId work) { start_ = work; }
  // For when the thread has ended.
  void drop_all();

 private:
  [[nodiscard]] TraceSink& target() const;
  [[nodiscard]] WorkId in_trace(WorkId id) const { return in_trace(id, thread_); }
  [[nodiscard]] std::string label_for(std::string_view label, StepKind kind) const;

  const Monitor& main_;
  std::uint32_t thread_;
  WorkId start_ = no_work_id;
  Phase phase_ = Phase::main;
  std::set<WorkId> waiting_;
};

}  // namespace phaseloop
