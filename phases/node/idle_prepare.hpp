#pragma once

// The idle and prepare phases, in which no callback of the program runs. Despite its name an idle
// handle runs in every turn; Node starts one while an immediate waits, since poll does not block
// while any is active.

#include "core/loop/uv_handle.hpp"
#include "phases/node/dispatcher.hpp"

namespace phaseloop::node {

class IdlePreparePhase {
 public:
  explicit IdlePreparePhase(Dispatcher& dispatcher);

  void run(bool immediate_waits);
  [[nodiscard]] bool is_idling() const { return idling_; }

 private:
  Dispatcher& dispatcher_;
  OwnedHandle<uv_idle_t> idle_;
  bool idling_ = false;
};

}  // namespace phaseloop::node
