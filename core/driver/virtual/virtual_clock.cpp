#include "core/driver/virtual/virtual_clock.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace phaseloop {
namespace {

constexpr Nanos computation_speedup = 3;

constexpr Nanos script_read_cost = 50;
// More reads in a row than this are taken for a busy-wait, whose steps then grow.
constexpr std::uint64_t busy_wait_after = 500;
// Later ones are no race points, so that how often a wait goes round renames none.
constexpr std::uint32_t most_points_in_a_row = 100;
constexpr Nanos busy_wait_growth = 16;
constexpr Nanos longest_busy_step = 100 * microsecond;

// After long work, and at the first timer, a real machine may stand anywhere in a millisecond. From its
// middle, the work that follows crosses into the next one just when that is the likelier outcome.
Nanos ending_mid_millisecond(Nanos work, Nanos end, bool is_first_timer) {
  constexpr Nanos half = millisecond / 2;
  const Nanos to_middle = half - (end % millisecond);
  if (work >= half) return work + to_middle;
  return is_first_timer ? work + ((to_middle + millisecond) % millisecond) : work;
}

}  // namespace

VirtualClock::VirtualClock(const CostTable& costs, Chooser& chooser, Monitor& monitor)
    : costs_(costs), chooser_(chooser), monitor_(monitor), latest_{.instant = {}, .fraction = costs.start_fraction} {}

void VirtualClock::branch_from(VirtualClock& parent, FineInstant start) {
  latest_ = start;
  loop_time_ = start.instant;
  if (parent.recording_ != nullptr) recording_ = &parent.recording_->threads.emplace_back();
  if (parent.replaying_ != nullptr && parent.threads_replayed_ < parent.replaying_->threads.size()) {
    replaying_ =
        &*std::next(parent.replaying_->threads.begin(), static_cast<std::ptrdiff_t>(parent.threads_replayed_++));
  }
}

Nanos VirtualClock::started_at() const { return virtual_epoch; }

Nanos VirtualClock::next_cost(Cost cost) {
  const auto index = static_cast<std::size_t>(cost);
  if (paid_once_[index]) return costs_[cost].later;
  paid_once_[index] = true;
  return costs_[cost].first;
}

void VirtualClock::charge_computation(Nanos span) {
  if (replaying_ == nullptr) unlogged_ += span;
}

Instant VirtualClock::read(PointKind kind) {
  look();
  reads_in_a_row_ = 0;
  return update_loop_time(kind, latest_.instant);
}

Nanos VirtualClock::show_time(bool is_race_point) {
  look();
  if (std::exchange(output_at_last_read_, monitor_.bytes_printed()) != monitor_.bytes_printed()) reads_in_a_row_ = 0;
  if (reads_in_a_row_ == 0) points_in_a_row_ = 0;
  const std::optional<Nanos> early =
      is_race_point && points_in_a_row_ < most_points_in_a_row ? depart_at_look() : std::nullopt;
  if (reads_in_a_row_++ == 0) {
    settle();
    spun_ = 0;
  }
  Nanos step = script_read_cost;
  if (reads_in_a_row_ > busy_wait_after) step = std::clamp(spun_ / busy_wait_growth, step, longest_busy_step);
  spun_ += step;
  // The script has now seen this time pass, so no faster machine can take it back.
  rigid_ += step + std::exchange(runtime_, 0) + std::exchange(computation_, 0);
  last_elapsed_ = std::max(last_elapsed_, early.value_or(nanos_of(latest_) + rigid_));
  return last_elapsed_;
}

// Applies the schedule to a look at the clock. Returns what the script is to see, if that is less than the present.
std::optional<Nanos> VirtualClock::depart_at_look() {
  // Node's timers count whole milliseconds, so they can end almost one short of their time.
  const Nanos now = nanos_of(latest_) + unread();
  const bool just_woke = !costs_.fine_grained && woke_at_ && now / millisecond <= *woke_at_ + 1;
  const Nanos earliest = ((woke_at_.value_or(0) - first_timer_sooner_) * millisecond) - 1;
  const Nanos savings = runtime_ + computation_ - (computation_ / computation_speedup);
  const bool can_be_faster = last_elapsed_ > 0 && (now - savings) / millisecond < now / millisecond;
  woke_at_.reset();
  first_timer_sooner_ = 0;

  const auto [late, early] = chooser_.look(just_woke, can_be_faster);
  monitor_.point_reached(chooser_.last_point(PointKind::late_look));
  if (++points_in_a_row_ == most_points_in_a_row) chooser_.note_busy_wait(most_points_in_a_row);
  rigid_ += late * millisecond;
  if (early == Earliness::faster_machine) {
    runtime_ = 0;
    computation_ /= computation_speedup;
  }
  return early == Earliness::early_wake && just_woke ? std::optional(earliest) : std::nullopt;
}

FineInstant VirtualClock::present() {
  look();
  settle();
  return {.instant = latest_.instant, .fraction = latest_.fraction + unread()};
}

FineInstant VirtualClock::place_after(Point point, FineInstant from, Nanos typical, Nanos least) {
  const Nanos end = from.fraction + typical;
  monitor_.point_reached(point);
  const Millis span = end / millisecond;
  const Millis shortest = costs_.fine_grained ? span - ((typical - least) / millisecond) : least / millisecond;
  return {.instant = chooser_.place(point, from.instant, {.typical = span, .least = shortest}),
          .fraction = end % millisecond};
}

Instant VirtualClock::sleep_until(Instant deadline) {
  look();
  reads_in_a_row_ = 0;
  charge(Cost::wake);
  woke_at_ = update_loop_time(PointKind::poll, deadline).ms;
  return loop_time_;
}

Instant VirtualClock::wake_at(FineInstant moment) {
  const FineInstant now = present();
  if (chooser_.no_later(now.instant + (now.fraction < moment.fraction ? 0 : 1), moment.instant)) {
    latest_ = moment;
    runtime_ = computation_ = rigid_ = 0;
  }
  return read(PointKind::poll);
}

void VirtualClock::look() {
  ++looks_;
  if (replaying_ != nullptr && replayed_ < replaying_->entries.size() &&
      replaying_->entries[replayed_].look == looks_) {
    unlogged_ = replaying_->entries[replayed_++].span;
  }
  if (unlogged_ == 0) return;
  if (recording_ != nullptr) recording_->entries.push_back({.look = looks_, .span = unlogged_});
  computation_ += std::exchange(unlogged_, 0);
}

Instant VirtualClock::update_loop_time(PointKind kind, Instant from) {
  loop_time_ = advance(kind, from);
  monitor_.clock_read(kind, loop_time_.ms);
  return loop_time_;
}

Instant VirtualClock::advance(PointKind kind, Instant from) {
  if (!costs_.fine_grained) {
    const bool is_first_timer = kind == PointKind::timer_set && chooser_.last_point(kind).ordinal == 0;
    runtime_ = ending_mid_millisecond(runtime_, latest_.fraction + unread(), is_first_timer);
    if (is_first_timer && last_elapsed_ > 0) {
      const Nanos end = latest_.fraction + unread();
      first_timer_sooner_ = (end / millisecond) - ((end - runtime_) / millisecond);
    }
  }
  latest_ = place_after(chooser_.next_point(kind), {.instant = from, .fraction = latest_.fraction}, unread(),
                        rigid_ + (computation_ / computation_speedup));
  runtime_ = computation_ = rigid_ = 0;
  return latest_.instant;
}

// Makes the milliseconds that have passed a reading of their own, so that whatever counts from the
// present moves with them when a search shrinks them.
void VirtualClock::settle() {
  if (latest_.fraction + unread() >= millisecond) advance(PointKind::work, latest_.instant);
}

}  // namespace phaseloop
