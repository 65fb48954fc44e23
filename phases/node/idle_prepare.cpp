#include "phases/node/idle_prepare.hpp"

#include <utility>

namespace phaseloop::node {

IdlePreparePhase::IdlePreparePhase(Dispatcher& dispatcher)
    : dispatcher_(dispatcher), idle_(open_handle(uv_idle_init, dispatcher.driver.uv(), this)) {
  uv_unref(as_uv_handle(idle_.get()));
}

void IdlePreparePhase::run(bool immediate_waits) {
  dispatcher_.begin_phase(Phase::idle);
  if (std::exchange(idling_, immediate_waits) != immediate_waits) {
    immediate_waits ? uv_idle_start(idle_.get(), [](uv_idle_t* /*handle*/) {}) : uv_idle_stop(idle_.get());
  }
  dispatcher_.begin_phase(Phase::prepare);
}

}  // namespace phaseloop::node
