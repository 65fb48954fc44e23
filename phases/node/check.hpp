#pragma once

// The check phase runs immediates. It takes those queued so far as its batch, so that an immediate
// which queues another cannot keep timers and I/O from their turn.

#include <cstddef>
#include <utility>

#include "phases/node/dispatcher.hpp"
#include "phases/node/task.hpp"

namespace phaseloop::node {

class CheckPhase {
 public:
  explicit CheckPhase(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  void queue(Immediate& immediate);
  // Also reaches a member of the running batch.
  void clear(Immediate& immediate);
  // Node counts its immediates, and skips the phase when the count is zero. This takes one off that was never on.
  void miscount(bool referenced);
  void set_referenced(Immediate& immediate, bool referenced);

  // For Node's own immediates, which come before the program's.
  void begin_each_with(Action prelude) { prelude_ = std::move(prelude); }

  void run();
  [[nodiscard]] bool empty() const { return queue_.empty(); }
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_ > 0; }
  void drop_all();

 private:
  Completion run_batch(Rule rule);
  void take_out(Immediate& immediate);

  Dispatcher& dispatcher_;
  Action prelude_;
  IntrusiveList<Immediate> queue_;
  IntrusiveList<Immediate> batch_;
  std::ptrdiff_t count_ = 0;
  std::ptrdiff_t referenced_ = 0;
};

}  // namespace phaseloop::node
