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

  // The script's own view: time since it started, and the Unix time at which it did. Never a race point.
  virtual Nanos elapsed() = 0;
  [[nodiscard]] virtual Nanos started_at() const = 0;
  // The Unix time, given that `elapsed` has just been read.
  [[nodiscard]] virtual Nanos unix_time(Nanos elapsed) const { return started_at() + elapsed; }

  // The runtime's work, which a faster machine does in no time.
  virtual void charge(Cost /*cost*/) {}
  virtual void charge_runtime(Nanos /*span*/) {}
  // The script's own computation, which a faster machine does in a third of the time.
  virtual void charge_computation(Nanos /*span*/) {}
  // Time that passes on any machine, such as a synchronous sleep.
  virtual void charge_sleep(Nanos /*span*/) {}
};

}  // namespace phaseloop
