#include "phases/node/pending.hpp"

namespace phaseloop::node {
namespace {

// libuv's own bound, which keeps a chain of instant writes from starving the loop.
constexpr int passes_after_poll = 8;

}  // namespace

void PendingPhase::run() { run_pass(Rule::pending_next_turn); }

void PendingPhase::run_after_poll() {
  if (queue_.empty() || !dispatcher_.profile.has(Switch::pending_after_poll)) return;
  dispatcher_.begin_phase(Phase::pending);
  for (int pass = 0; pass < passes_after_poll; ++pass) run_pass(Rule::pending_after_poll);
}

void PendingPhase::run_pass(Rule rule) {
  rule_ = rule;
  for (std::size_t left = queue_.size(); left > 0 && !dispatcher_.monitor.stopped(); --left) {
    Action action = std::move(queue_.front());
    queue_.pop_front();
    action();
  }
}

}  // namespace phaseloop::node
