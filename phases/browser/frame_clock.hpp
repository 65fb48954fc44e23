#pragma once

#include <optional>

#include "phases/browser/dispatcher.hpp"

namespace phaseloop::browser {

// When rendering opportunities come: https://html.spec.whatwg.org/#rendering-opportunity.
//
// The display ticks on a grid whose phase a page cannot know. A frame is normally had at the next tick, but a
// page that let the last tick go by can still have that one at once.
class FrameClock {
 public:
  FrameClock(Dispatcher& dispatcher, double refresh_rate);

  // When a frame that is asked for now will arrive. A hidden page may get none.
  std::optional<Moment> request(bool hidden);
  // Call as the frame that arrived at `due` begins. Returns its timestamp: the latest tick, so that overrun frames are
  // dropped.
  Moment begin_frame(Moment due);

  // Whether the frame last requested is for the tick after one that had a frame too.
  [[nodiscard]] bool is_animating() const { return animating_; }
  [[nodiscard]] bool has_rendered() const { return last_tick_.has_value(); }

 private:
  Moment first_frame(Moment now);
  Moment later_frame(Moment grid, Moment now);

  Dispatcher& dispatcher_;
  Nanos period_;
  std::optional<Moment> grid_;
  std::optional<Moment> last_tick_;
  bool animating_ = false;
  int hidden_frames_ = 0;
};

}  // namespace phaseloop::browser
