#pragma once

#include "core/driver/driver.hpp"
#include "core/loop/time.hpp"

namespace phaseloop::browser {

// A browser keeps time more finely than libuv's whole milliseconds. The fraction is always below one.
using Moment = FineInstant;

// Either driver's clock, in Moments.
class Timeline {
 public:
  explicit Timeline(Driver& driver) : clock_(driver.clock()), chooser_(driver.chooser()), course_(driver.course()) {}

  Moment now() { return clock_.present(); }
  [[nodiscard]] Chooser& chooser() const { return chooser_; }
  [[nodiscard]] CourseRecorder& course() const { return course_; }
  // Like `now`, at a point that the search may delay.
  Moment read(PointKind kind);
  // When something outside the loop ends. The search may delay it, or bring it down to `least` for free.
  Moment place(PointKind kind, Moment from, Nanos typical, Nanos least) {
    return clock_.place(kind, from, typical, least);
  }

  bool no_later(Moment first, Moment second) { return chooser_.no_later(first, second); }

  // The first of `origin`, `origin + period`, … that is later than `moment`.
  Moment next_on_grid(Moment origin, Nanos period, Moment moment);

  // Returns the whole milliseconds that libuv has yet to wait.
  Millis sleep_until(Moment moment) { return clock_.wait_until(moment); }
  void block_until(Moment moment);

 private:
  Clock& clock_;
  Chooser& chooser_;
  CourseRecorder& course_;
};

}  // namespace phaseloop::browser
