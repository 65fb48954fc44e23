#pragma once

// The poll phase: the only place where the loop waits. It blocks until I/O is ready or the next timer
// is due, unless other work is waiting, and then runs the callbacks of all that was ready.

#include <optional>
#include <string_view>

#include "phases/node/dispatcher.hpp"

namespace phaseloop::node {

class PollPhase {
 public:
  explicit PollPhase(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  // One trip to the pool. `work` may be empty, and must not touch the program.
  void submit(std::string_view label, Action work, Callback done, Nanos computation, bool slow);

  // Hands over to the driver, and returns how long libuv's own poll may block. A loop that takes turns with
  // others `has_waited` already.
  std::optional<Millis> run(PollLimit limit, bool has_waited);

 private:
  void announce(PollLimit limit);

  Dispatcher& dispatcher_;
};

}  // namespace phaseloop::node
