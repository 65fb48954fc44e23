#pragma once

// The pending phase. libuv never calls back from inside the call that started an operation, so one
// that finishes at once, such as shutting down a socket with nothing left to write, waits here.

#include <deque>
#include <utility>

#include "phases/node/dispatcher.hpp"

namespace phaseloop::node {

class PendingPhase {
 public:
  explicit PendingPhase(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  void defer(Action action) { queue_.push_back(std::move(action)); }
  [[nodiscard]] bool empty() const { return queue_.empty(); }
  void drop_all() { queue_.clear(); }

  // Runs what was deferred before the pass began.
  void run();
  // The further passes that newer releases make straight after poll.
  void run_after_poll();
  // The rule behind a callback that runs in the present pass.
  [[nodiscard]] Rule rule() const { return rule_; }

 private:
  void run_pass(Rule rule);

  Dispatcher& dispatcher_;
  std::deque<Action> queue_;
  Rule rule_ = Rule::pending_next_turn;
};

}  // namespace phaseloop::node
