#pragma once

// The timers phase. Timers of one duration fall due in the order in which they were set, so each
// duration has a plain list and only the lists need sorting. That makes setting a timer cheap, and it
// shows: a list runs all its due timers before the next list gets a look.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "phases/node/dispatcher.hpp"
#include "phases/node/task.hpp"

namespace phaseloop::node {

class TimersPhase {
 public:
  // Closes a libuv handle of which the program knows nothing.
  using HandleCloser = std::function<void()>;

  static std::unique_ptr<TimersPhase> create(Dispatcher& dispatcher, HandleCloser close_handle);

  TimersPhase(const TimersPhase&) = delete;
  TimersPhase& operator=(const TimersPhase&) = delete;
  virtual ~TimersPhase() = default;

  // Sets a new timer, restarts a waiting one or revives a fired one. A cleared timer stays dead.
  void start(Timer& timer);
  void clear(Timer& timer);
  // The same, but Node goes on counting the timer as referenced, so any other one now keeps the loop alive.
  void lose(Timer& timer);
  virtual void set_referenced(Timer& timer, bool referenced);

  void run();
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_ > 0 || (lost_referenced_ && next_deadline()); }
  // When libuv's first timer is due, referenced or not.
  [[nodiscard]] virtual std::optional<Instant> next_deadline() const = 0;
  virtual void drop_all() = 0;

 protected:
  TimersPhase(Dispatcher& dispatcher, HandleCloser close_handle)
      : dispatcher_(dispatcher), close_handle_(std::move(close_handle)) {}

  virtual void run_due() = 0;
  virtual void schedule(Timer& timer) = 0;
  virtual void unschedule(Timer& timer) = 0;

  Completion fire(Timer& timer, Rule rule);
  // Notes when the timer's wait began, and when it will end.
  void begin_wait(Timer& timer, Instant started, Instant due, bool in_list);
  // For one that has left its list while it waits.
  void note_own_handle(Timer& timer);
  void retire(Timer& timer);

  [[nodiscard]] Dispatcher& dispatcher() const { return dispatcher_; }
  void close_handle() const { close_handle_(); }

 private:
  Dispatcher& dispatcher_;
  HandleCloser close_handle_;
  std::size_t referenced_ = 0;
  bool lost_referenced_ = false;
};

std::unique_ptr<TimersPhase> timers_on_one_handle(Dispatcher& dispatcher, TimersPhase::HandleCloser close_handle);
std::unique_ptr<TimersPhase> timers_on_many_handles(Dispatcher& dispatcher, TimersPhase::HandleCloser close_handle);

}  // namespace phaseloop::node
