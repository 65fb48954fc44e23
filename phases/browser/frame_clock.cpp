#include "phases/browser/frame_clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

namespace phaseloop::browser {
namespace {

// Where in the display's period the first request falls.
enum class FramePhase : std::uint8_t { typical, anywhere, too_late };

constexpr int typical_percent_to_next_tick = 70;
constexpr int longest_back_off_doublings = 12;

}  // namespace

FrameClock::FrameClock(Dispatcher& dispatcher, double refresh_rate)
    : dispatcher_(dispatcher), period_(std::llround(1000 * millisecond / refresh_rate)) {}

std::optional<Moment> FrameClock::request(bool hidden) {
  Timeline& timeline = dispatcher_.timeline;
  const Profile& profile = dispatcher_.profile;
  if (hidden && !profile.hidden_frames_back_off) return std::nullopt;
  const Moment now = timeline.now();
  // DEPARTURE: the standard does not render a hidden page, and Firefox does at 0, 1, 2, 4, 8… seconds.
  const int earlier_hidden_frames = hidden_frames_;
  hidden_frames_ = hidden ? hidden_frames_ + 1 : 0;
  if (hidden && earlier_hidden_frames > 0) {
    return now + (1000 * millisecond << std::clamp(earlier_hidden_frames - 2, 0, longest_back_off_doublings));
  }
  const Moment opportunity = grid_ ? later_frame(*grid_, now) : first_frame(now);
  return timeline.place(PointKind::frame, opportunity, profile.frame_latency, profile.frame_latency);
}

Moment FrameClock::begin_frame(Moment due) {
  const Moment now = dispatcher_.timeline.now();
  last_tick_ = dispatcher_.timeline.next_on_grid(grid_.value_or(now), period_, now) + -period_;
  const Nanos dropped =
      (nanos_of(*last_tick_) - nanos_of(due)) / period_ + (nanos_of(*last_tick_) > nanos_of(due) ? 1 : 0);
  if (TraceSink* sink = dispatcher_.monitor.sink(); sink != nullptr && dropped > 0) {
    sink->noted("drops " + std::to_string(dropped) + (dropped == 1 ? " frame" : " frames"), Rule::web_frame_dropped);
  }
  return *last_tick_;
}

// Away from the typical phase, the next tick is placed as late as it can be and the search may bring it forward.
Moment FrameClock::first_frame(Moment now) {
  static constexpr std::array prices{Price{}, unusual, unusual};
  const Profile& profile = dispatcher_.profile;
  const bool can_be_too_late = profile.late_frame_percent < 100;
  const std::size_t offered = can_be_too_late ? 3 : 2;
  const auto phase = static_cast<FramePhase>(
      profile.any_order ? 0 : dispatcher_.choose(PointKind::frame_phase, std::span(prices).first(offered)));
  if (phase == FramePhase::typical) {
    grid_ = now + (period_ * typical_percent_to_next_tick / 100);
    return now;
  }
  const Nanos longest = phase == FramePhase::anywhere ? period_ : period_ * profile.late_frame_percent / 100;
  grid_ = dispatcher_.timeline.place(PointKind::display_tick, now, longest, profile.frame_latency + (millisecond / 2));
  return phase == FramePhase::anywhere ? now : *grid_;
}

Moment FrameClock::later_frame(Moment grid, Moment now) {
  Timeline& timeline = dispatcher_.timeline;
  const Moment next = timeline.next_on_grid(grid, period_, now);
  const Moment previous = next + -period_;
  animating_ = last_tick_ && nanos_of(*last_tick_) >= nanos_of(previous);
  const Moment too_late = previous + (period_ * dispatcher_.profile.late_frame_percent / 100);
  return animating_ || timeline.no_later(too_late, now) ? next : now;
}

}  // namespace phaseloop::browser
