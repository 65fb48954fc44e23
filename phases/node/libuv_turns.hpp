#pragma once

#include <coroutine>
#include <exception>
#include <utility>

#include "core/loop/time.hpp"
#include "core/loop/uv_handle.hpp"

namespace phaseloop::node {

// A function that uv_run drives: it waits with `co_await` for libuv to come to one of the handles below.
class [[nodiscard]] Turns {
 public:
  // NOLINTNEXTLINE(readability-identifier-naming): the language asks for this name.
  struct promise_type {
    Turns get_return_object() { return Turns(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    [[noreturn]] void unhandled_exception() { std::terminate(); }
  };

  Turns(Turns&& other) noexcept : coroutine_(std::exchange(other.coroutine_, nullptr)) {}
  Turns& operator=(Turns&&) = delete;
  [[nodiscard]] bool has_ended() const { return coroutine_.done(); }
  ~Turns() {
    if (coroutine_) coroutine_.destroy();
  }

 private:
  explicit Turns(std::coroutine_handle<> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<> coroutine_;
};

// The three handles at which libuv hands over in each of its iterations.
class TurnHandles {
 public:
  explicit TurnHandles(uv_loop_t* loop);

  struct Arrival : std::suspend_always {
    void await_suspend(std::coroutine_handle<> turns) const noexcept { *waiting = turns; }
    std::coroutine_handle<>* waiting;
  };
  Arrival timer() { return {{}, &at_timer_}; }
  Arrival prepare() { return {{}, &at_prepare_}; }
  Arrival check() { return {{}, &at_check_}; }

  // While the timer is armed it keeps libuv's loop alive, and bounds its poll.
  void arm_timer(Millis timeout);
  void stop_timer() { uv_timer_stop(timer_.get()); }

  // Returns once `turns`, which has come as far as its first `co_await`, has ended or paused.
  void run(const Turns& turns);
  // From now on `run` returns after each timers phase, where libuv's own iteration ends.
  void pause_in_each_turn() { pauses_ = true; }
  [[nodiscard]] bool pauses() const { return pauses_; }

 private:
  static void resume(uv_loop_t* loop, std::coroutine_handle<>& waiting) noexcept;

  OwnedHandle<uv_timer_t> timer_;
  OwnedHandle<uv_prepare_t> prepare_;
  OwnedHandle<uv_check_t> check_;
  std::coroutine_handle<> at_timer_;
  std::coroutine_handle<> at_prepare_;
  std::coroutine_handle<> at_check_;
  bool pauses_ = false;
};

}  // namespace phaseloop::node
