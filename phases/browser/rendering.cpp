#include "phases/browser/rendering.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace phaseloop::browser {
namespace {

struct RenderStepText {
  std::string_view label;
  StepKind kind;
  Rule rule;
};

// With the numbers that the steps have in the standard.
constexpr auto render_steps = std::to_array<RenderStepText>({
    /*  8 */ {"resize", StepKind::render, Rule::web_frame_events},
    /*  9 */ {"scroll", StepKind::render, Rule::web_frame_events},
    /* 10 */ {"media queries", StepKind::render, Rule::web_frame_events},
    /* 11 */ {"animation events", StepKind::render, Rule::web_frame_events},
    /* 12 */ {"fullscreen", StepKind::render, Rule::web_frame_events},
    /* 14 */ {"requestAnimationFrame", StepKind::frame, Rule::web_frame_callbacks},
    /* 16 */ {"ResizeObserver", StepKind::render, Rule::web_frame_layout},
    /* 19 */ {"intersections", StepKind::render, Rule::web_frame_intersections},
    /* 22 */ {"paint", StepKind::paint, Rule::web_frame_paint},
});
static_assert(render_steps.size() == static_cast<std::size_t>(RenderStep::count));

const RenderStepText& text_of(RenderStep step) { return render_steps.at(static_cast<std::size_t>(step)); }

constexpr Nanos quiet_paint_wait = 8 * millisecond;
constexpr Nanos timestamp_grain = 100 * microsecond;

}  // namespace

Rendering::Rendering(Dispatcher& dispatcher, double refresh_rate)
    : dispatcher_(dispatcher), frame_clock_(dispatcher, refresh_rate) {}

Rendering::Id Rendering::request(RenderStep step, FrameCallback callback) {
  const Id id = add(step, std::move(callback));
  const bool joins_this_frame = running_ && *running_ < step;
  if (!joins_this_frame) ask_for_frame();
  return id;
}

void Rendering::cancel(RenderStep step, Id id) {
  if (const auto found = requests_for(step).waiting.extract(id)) dispatcher_.monitor.dropped(found.mapped().work);
}

void Rendering::request_quiet_paint(FrameCallback callback) {
  add(RenderStep::paint, std::move(callback));
  quiet_paint_at_ = dispatcher_.timeline.now() + quiet_paint_wait;
}

void Rendering::catch_up() {
  if (quiet_paint_at_ && nanos_of(dispatcher_.timeline.now()) >= nanos_of(*quiet_paint_at_)) paint_quietly();
}

void Rendering::paint_quietly() {
  if (!quiet_paint_at_ || next_frame_ || hidden_) return;
  dispatcher_.monitor.begin_phase(Phase::render);
  run_step(RenderStep::paint, *quiet_paint_at_);
}

void Rendering::set_hidden(bool hidden) {
  hidden_ = hidden;
  dispatcher_.arrivals.cancel(alarm_);
  if (dispatcher_.tasks.size_of(Source::rendering) > 0) return;
  next_frame_.reset();
  if (std::ranges::any_of(steps_, [](const Requests& step) { return !step.waiting.empty(); })) ask_for_frame();
}

void Rendering::drop_all() {
  for (Requests& step : steps_) step.waiting.clear();
}

Rendering::Id Rendering::add(RenderStep step, FrameCallback callback) {
  Requests& requests = requests_for(step);
  const WorkId work = dispatcher_.monitor.queue(text_of(step).kind, text_of(step).label);
  requests.waiting[++requests.last_id] = {.work = work, .callback = std::move(callback)};
  return requests.last_id;
}

void Rendering::ask_for_frame() {
  if (next_frame_ || dispatcher_.closed) return;
  next_frame_ = frame_clock_.request(hidden_);
  turn_of_request_ = dispatcher_.monitor.turn();
  if (next_frame_) alarm_ = dispatcher_.post_at(*next_frame_, Source::rendering, [this] { update(); });
}

void Rendering::update() {
  const Moment due = std::exchange(next_frame_, std::nullopt).value_or(Moment{});
  // Step 3: leave out a document that is hidden.
  if (hidden_ && !dispatcher_.profile.hidden_frames_back_off) return;
  ++frames_;
  const Moment timestamp = frame_clock_.begin_frame(due);
  for (std::size_t step = 0; step < steps_.size(); ++step) run_step(static_cast<RenderStep>(step), timestamp);
}

// A step takes the callbacks that were there when it began, less those cancelled meanwhile:
// https://html.spec.whatwg.org/#run-the-animation-frame-callbacks.
void Rendering::run_step(RenderStep step, Moment timestamp) {
  if (step == RenderStep::paint) quiet_paint_at_.reset();
  // The first tick can lie before the page's time origin, which a real page is well past.
  const Nanos rounded = std::max<Nanos>(nanos_of(timestamp) / timestamp_grain, 1) * timestamp_grain;
  const double milliseconds = static_cast<double>(rounded) / millisecond;

  running_ = step;
  auto& [waiting, last_id] = requests_for(step);
  for (const Id newest = last_id; !waiting.empty() && waiting.begin()->first <= newest;) {
    Request request = std::move(waiting.extract(waiting.begin()).mapped());
    dispatcher_.call({.kind = text_of(step).kind, .id = request.work, .rule = text_of(step).rule},
                     [&] { return request.callback(milliseconds); });
  }
  running_.reset();
}

}  // namespace phaseloop::browser
