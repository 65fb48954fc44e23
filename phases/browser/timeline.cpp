#include "phases/browser/timeline.hpp"

#include <chrono>
#include <thread>

#include "core/driver/virtual/virtual_driver.hpp"

namespace phaseloop::browser {
namespace {

std::int64_t divide_rounding_down(Nanos span, Nanos unit) { return (span / unit) - (span % unit < 0 ? 1 : 0); }

}  // namespace

Moment operator+(Moment from, Nanos span) {
  const Millis whole = divide_rounding_down(from.fraction + span, millisecond);
  return {.instant = from.instant + whole, .fraction = from.fraction + span - (whole * millisecond)};
}

Timeline::Timeline(Driver& driver)
    : clock_(driver.clock()),
      chooser_(driver.chooser()),
      virtual_clock_(driver.as_virtual() == nullptr ? nullptr : &driver.as_virtual()->clock()) {}

Moment Timeline::now() { return virtual_clock_ == nullptr ? Moment{} + clock_.elapsed() : virtual_clock_->present(); }

Moment Timeline::read(PointKind kind) {
  if (virtual_clock_ != nullptr) virtual_clock_->read(kind);
  return now();
}

Moment Timeline::place(PointKind kind, Moment from, Nanos typical, Nanos least) {
  if (virtual_clock_ == nullptr) return from + typical;
  return virtual_clock_->place_after(chooser_.next_point(kind), from, typical, least);
}

bool Timeline::no_later(Moment first, Moment second, Stake stake) {
  return chooser_.no_later(first.instant + (first.fraction > second.fraction ? 1 : 0), second.instant, stake);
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

Millis Timeline::sleep_until(Moment moment) {
  if (virtual_clock_ != nullptr) {
    virtual_clock_->wake_at(moment + virtual_clock_->next_cost(Cost::wake));
    return 0;
  }
  const Nanos left = nanos_of(moment) - clock_.elapsed();
  if (left >= millisecond) return left / millisecond;
  std::this_thread::sleep_for(std::chrono::nanoseconds(left));
  return 0;
}

void Timeline::block_until(Moment moment) {
  while (const Millis left = sleep_until(moment)) std::this_thread::sleep_for(std::chrono::milliseconds(left));
}

}  // namespace phaseloop::browser
