#include "phases/browser/timeline.hpp"

namespace phaseloop::browser {

Moment Timeline::read(PointKind kind) {
  clock_.read(kind);
  return now();
}

bool Timeline::has_passed(Moment deadline, Moment now) {
  const std::size_t mark = chooser_.mark();
  const bool passed = no_later(deadline, now, Stake::timing);
  if (chooser_.mark() > mark) open_stakes_.push_back(mark);
  return passed;
}

void Timeline::settle_stakes(bool contested) {
  if (contested) {
    for (const std::size_t mark : open_stakes_) chooser_.set_stake(mark, mark + 1, Stake::order);
  }
  open_stakes_.clear();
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
