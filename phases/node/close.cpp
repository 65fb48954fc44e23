#include "phases/node/close.hpp"

#include <memory>
#include <utility>

#include "core/loop/uv_handle.hpp"

namespace phaseloop::node {

void ClosePhase::close(Action closed) {
  // libuv holds it until on_closed takes it back.
  Closing* closing = std::make_unique<Closing>().release();
  closing->phase = this;
  closing->closed = std::move(closed);
  if (closing->closed) ++with_callbacks_;
  closing_.push_back(*closing);
  uv_idle_init(dispatcher_.driver.uv(), &closing->handle);
  closing->handle.data = closing;
  uv_close(as_uv_handle(&closing->handle), on_closed);
}

void ClosePhase::on_closed(uv_handle_t* handle) noexcept {
  const std::unique_ptr<Closing> closing(static_cast<Closing*>(handle->data));
  closing->unlink();
  if (!closing->closed) return;
  --closing->phase->with_callbacks_;
  if (!closing->phase->dispatcher_.monitor.stopped()) closing->closed();
}

void ClosePhase::drop_all() {
  while (Closing* closing = closing_.front()) {
    closing->unlink();
    closing->closed = nullptr;
  }
  with_callbacks_ = 0;
}

}  // namespace phaseloop::node
