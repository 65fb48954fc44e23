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
  // What the phase needs from the rest of the loop.
  struct Surroundings {
    // Whether anything but a timer could run if this phase ended now.
    std::function<bool()> others_wait;
    // Closes a libuv handle of which the program knows nothing.
    std::function<void()> close_handle;
  };

  static std::unique_ptr<TimersPhase> create(Dispatcher& dispatcher, Surroundings surroundings);

  TimersPhase(const TimersPhase&) = delete;
  TimersPhase& operator=(const TimersPhase&) = delete;
  virtual ~TimersPhase() = default;

  // Sets a new timer, restarts a waiting one or revives a fired one. A cleared timer stays dead.
  void start(Timer& timer);
  void clear(Timer& timer);
  virtual void set_referenced(Timer& timer, bool referenced);

  virtual void run() = 0;
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_ > 0; }
  // When libuv's first timer is due, referenced or not.
  [[nodiscard]] virtual std::optional<Instant> next_deadline() const = 0;
  virtual void drop_all() = 0;

 protected:
  TimersPhase(Dispatcher& dispatcher, Surroundings surroundings)
      : dispatcher_(dispatcher), surroundings_(std::move(surroundings)) {}

  virtual void schedule(Timer& timer) = 0;
  virtual void unschedule(Timer& timer) = 0;

  Completion fire(Timer& timer, Rule rule);
  // Notes when the timer's wait began, and when it will end.
  void begin_wait(Timer& timer, Instant started, Instant due);
  void retire(Timer& timer);
  // What hangs on whether the next timer is due now or a turn later.
  [[nodiscard]] Stake stake_of_waiting() const;

  [[nodiscard]] Dispatcher& dispatcher() const { return dispatcher_; }
  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

 private:
  Dispatcher& dispatcher_;
  Surroundings surroundings_;
  std::size_t referenced_ = 0;
};

std::unique_ptr<TimersPhase> timers_on_one_handle(Dispatcher& dispatcher, TimersPhase::Surroundings surroundings);
std::unique_ptr<TimersPhase> timers_on_many_handles(Dispatcher& dispatcher, TimersPhase::Surroundings surroundings);

}  // namespace phaseloop::node
