#include "phases/node/libuv_turns.hpp"

#include <cstdint>

namespace phaseloop::node {

TurnHandles::TurnHandles(uv_loop_t* loop)
    : timer_(open_handle(uv_timer_init, loop, this)),
      prepare_(open_handle(uv_prepare_init, loop, this)),
      check_(open_handle(uv_check_init, loop, this)) {
  uv_unref(as_uv_handle(prepare_.get()));
  uv_unref(as_uv_handle(check_.get()));
}

void TurnHandles::arm_timer(Millis timeout) {
  const auto fired = [](uv_timer_t* handle) noexcept {
    resume(handle->loop, static_cast<TurnHandles*>(handle->data)->at_timer_);
  };
  uv_timer_start(timer_.get(), fired, static_cast<std::uint64_t>(timeout), 0);
}

void TurnHandles::run(const Turns& /*turns*/) {
  uv_prepare_start(prepare_.get(), [](uv_prepare_t* handle) noexcept {
    resume(handle->loop, static_cast<TurnHandles*>(handle->data)->at_prepare_);
  });
  uv_check_start(check_.get(), [](uv_check_t* handle) noexcept {
    resume(handle->loop, static_cast<TurnHandles*>(handle->data)->at_check_);
  });
  uv_run(timer_->loop, UV_RUN_DEFAULT);
  stop_timer();
  uv_prepare_stop(prepare_.get());
  uv_check_stop(check_.get());
}

void TurnHandles::resume(uv_loop_t* loop, std::coroutine_handle<>& waiting) noexcept {
  const std::coroutine_handle<> turns = std::exchange(waiting, nullptr);
  if (!turns) return;
  turns.resume();
  if (turns.done()) uv_stop(loop);
}

}  // namespace phaseloop::node
