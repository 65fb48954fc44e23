#include "phases/node/libuv_turns.hpp"

#include <cstdint>
#include <limits>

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
    auto& self = *static_cast<TurnHandles*>(handle->data);
    const bool begins_turn = static_cast<bool>(self.at_timer_);
    resume(handle->loop, self.at_timer_);
    if (begins_turn && self.pauses_) uv_stop(handle->loop);
  };
  uv_timer_start(timer_.get(), fired, static_cast<std::uint64_t>(timeout), 0);
}

void TurnHandles::run(const Turns& turns) {
  if (pauses_) arm_timer(0);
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
  // With nothing to wait for, libuv would say that it is ready to go on.
  if (!turns.has_ended()) arm_timer(std::numeric_limits<int>::max());
}

void TurnHandles::resume(uv_loop_t* loop, std::coroutine_handle<>& waiting) noexcept {
  const std::coroutine_handle<> turns = std::exchange(waiting, nullptr);
  if (!turns) return;
  turns.resume();
  if (turns.done()) uv_stop(loop);
}

}  // namespace phaseloop::node
