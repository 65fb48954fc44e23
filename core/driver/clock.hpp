#pragma once

#include "core/driver/costs.hpp"
#include "core/loop/time.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// Time as a loop and its script see it. The charges do nothing on the real clock.
class Clock {
 public:
  Clock() = default;
  Clock(const Clock&) = delete;
  Clock& operator=(const Clock&) = delete;
  virtual ~Clock() = default;

  // Brings loop time up to date, as uv_update_time does. Each such read is a race point.
  virtual Instant read(PointKind kind) = 0;
  // Loop time as last read.
  [[nodiscard]] virtual Instant loop_time() const = 0;

  // The script's own view: time since it started, and the Unix time at which it did. Each look is a race point.
  virtual Nanos elapsed() = 0;
  // The same for a time that is only noted down, as an event's is, which is no race point.
  virtual Nanos stamp() { return elapsed(); }
  [[nodiscard]] virtual Nanos started_at() const = 0;
  // The Unix time, given that `elapsed` has just been read.
  [[nodiscard]] virtual Nanos unix_time(Nanos elapsed) const { return started_at() + elapsed; }

  // The present, with the work done since the last read. Loop time stays as it is.
  virtual FineInstant present() = 0;
  // The same for a trace: looking changes nothing.
  [[nodiscard]] virtual Nanos peek() const = 0;

  // When something outside the loop ends that starts at `from`: `typical` later, and `least` at best.
  virtual FineInstant place(PointKind kind, FineInstant from, Nanos typical, Nanos least) = 0;
  // Waits for what is less than a millisecond of the time until `moment`, and returns the whole milliseconds that are
  // left for libuv to wait.
  virtual Millis wait_until(FineInstant moment) = 0;
  // Holds the thread, as a synchronous sleep does.
  virtual void block(Nanos span) = 0;

  // Whether the charges below do anything.
  [[nodiscard]] virtual bool counts_work() const { return false; }
  // What `cost` takes this time, without charging it.
  virtual Nanos next_cost(Cost /*cost*/) { return 0; }
  // The runtime's work, which a faster machine does in no time.
  virtual void charge(Cost /*cost*/) {}
  virtual void charge_runtime(Nanos /*span*/) {}
  // The script's own computation, which a faster machine does in a third of the time.
  virtual void charge_computation(Nanos /*span*/) {}
  // Time that has passed, and would on any machine.
  virtual void charge_sleep(Nanos /*span*/) {}
  // Computation that was charged, but skipped, has to take its time all the same.
  virtual void make_up_for_skipped(Nanos /*span*/) {}
  // How much of it a busy script may pile up before the threads beside it look for work.
  [[nodiscard]] virtual Nanos computation_slice() const { return 0; }
};

}  // namespace phaseloop
