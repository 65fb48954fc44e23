#pragma once

#include <cstddef>
#include <vector>

#include "core/driver/driver.hpp"
#include "core/loop/time.hpp"

namespace phaseloop {
class VirtualClock;
}

namespace phaseloop::browser {

// A browser keeps time more finely than libuv's whole milliseconds. The fraction is always below one.
using Moment = FineInstant;

Moment operator+(Moment from, Nanos span);
// Since the run began, in this run. Deciding by it hides the decision from the search.
inline Nanos nanos_of(Moment moment) { return (moment.instant.ms * millisecond) + moment.fraction; }

// Either driver's clock, in Moments.
class Timeline {
 public:
  explicit Timeline(Driver& driver);

  Moment now();
  // Like `now`, at a point that the search may delay.
  Moment read(PointKind kind);
  // When something outside the loop ends. The search may delay it, or bring it down to `least` for free.
  Moment place(PointKind kind, Moment from, Nanos typical, Nanos least);

  bool no_later(Moment first, Moment second, Stake stake = Stake::order);
  // Whether a deadline has passed. That matters only if something competes with the work that is then
  // queued, which shows later: see `settle_stakes`.
  bool has_passed(Moment deadline, Moment now);
  void settle_stakes(bool contested);

  // The first of `origin`, `origin + period`, … that is later than `moment`.
  Moment next_on_grid(Moment origin, Nanos period, Moment moment);

  // Returns the whole milliseconds that libuv has yet to wait.
  Millis sleep_until(Moment moment);
  void block_until(Moment moment);

 private:
  Clock& clock_;
  Chooser& chooser_;
  VirtualClock* virtual_clock_;
  std::vector<std::size_t> open_stakes_;
};

}  // namespace phaseloop::browser
