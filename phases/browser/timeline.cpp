#include "phases/browser/timeline.hpp"

namespace phaseloop::browser {

Moment Timeline::read(PointKind kind) {
  clock_.read(kind);
  return now();
}

Moment Timeline::next_on_grid(Moment origin, Nanos period, Moment moment) {
  const Moment next = origin + ((divide_rounding_down(nanos_of(moment) - nanos_of(origin), period) + 1) * period);
  // The answers are known. Asking tells the search which delays would change them.
  no_later(next + -period, moment);
  no_later(next, moment);
  return next;
}

void Timeline::block_until(Moment moment) {
  while (const Millis left = sleep_until(moment)) clock_.block(left * millisecond);
}

}  // namespace phaseloop::browser
