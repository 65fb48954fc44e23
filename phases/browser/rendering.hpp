#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "phases/browser/dispatcher.hpp"
#include "phases/browser/frame_clock.hpp"

namespace phaseloop::browser {

// The steps of "update the rendering" that can reach a script, in order.
enum class RenderStep : std::uint8_t {
  resize,
  scroll,
  media_query,
  animation,
  fullscreen,
  frame_callbacks,
  layout,
  intersection,
  paint,
  count,
};

// Takes the frame's timestamp in milliseconds.
using FrameCallback = Function<Completion(double)>;

// https://html.spec.whatwg.org/#update-the-rendering. Rendering is a task, queued only when something asks for it.
class Rendering {
 public:
  using Id = std::uint32_t;

  Rendering(Dispatcher& dispatcher, double refresh_rate);

  // Calls back once, the next time that an update reaches `step`. Each step counts its ids from 1.
  Id request(RenderStep step, FrameCallback callback);
  void cancel(RenderStep step, Id id);
  // A paint whose timing no script can see. It joins the next frame, or else `catch_up` makes it up.
  void request_quiet_paint(FrameCallback callback);
  void catch_up();
  // Makes up that paint now, whether or not it is due.
  void paint_quietly();

  void set_hidden(bool hidden);
  void drop_all();

  // When the frame that has been asked for will arrive, or did.
  [[nodiscard]] std::optional<Moment> next_frame() const { return next_frame_; }
  [[nodiscard]] std::uint64_t turn_of_request() const { return turn_of_request_; }
  [[nodiscard]] const FrameClock& frame_clock() const { return frame_clock_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }

 private:
  struct Request {
    WorkId work = no_work_id;
    FrameCallback callback;
  };
  struct Requests {
    std::map<Id, Request> waiting;
    Id last_id = 0;
  };

  Requests& requests_for(RenderStep step) { return steps_.at(static_cast<std::size_t>(step)); }
  Id add(RenderStep step, FrameCallback callback);
  void ask_for_frame();
  void update();
  void run_step(RenderStep step, Moment timestamp);

  Dispatcher& dispatcher_;
  FrameClock frame_clock_;
  std::array<Requests, static_cast<std::size_t>(RenderStep::count)> steps_;
  std::optional<RenderStep> running_;
  std::optional<Moment> next_frame_;
  std::uint64_t turn_of_request_ = 0;
  AlarmId alarm_ = no_alarm;
  std::optional<Moment> quiet_paint_at_;
  std::uint64_t frames_ = 0;
  bool hidden_ = false;
};

}  // namespace phaseloop::browser
