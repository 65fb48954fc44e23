#include "phases/browser/idle_periods.hpp"

#include <utility>

namespace phaseloop::browser {
namespace {

constexpr Nanos longest_idle_period = 50 * millisecond;
// A gap this close to the shortest period is sometimes used and sometimes not.
constexpr Nanos doubtful_idle_gap = 3 * millisecond;

}  // namespace

IdlePeriods::Id IdlePeriods::request(Nanos timeout, IdleCallback callback) {
  const Id id = ++last_id_;
  const Nanos hidden_wait = dispatcher_.profile.hidden_idle_wait;
  if (waiting_.empty()) rests_until_.reset();
  if (waiting_.empty() && hidden_ && hidden_wait > 0) rests_until_ = dispatcher_.timeline.now() + hidden_wait;

  Request& request = waiting_[id];
  request.work = dispatcher_.monitor.queue(StepKind::idle, "requestIdleCallback");
  request.turn = dispatcher_.monitor.turn();
  request.callback = std::move(callback);
  if (timeout == 0) return id;
  // An expired timeout only makes it an ordinary task, like a timer's.
  const auto time_out = [this, id] { run(id, {.ends_at = 0, .did_timeout = true}); };
  if (timers_.runs_batches()) {
    request.timer = timers_.wait_in_batch(timeout, time_out);
  } else {
    request.timeout = dispatcher_.deadlines.add(
        dispatcher_.timeline.read(PointKind::timer_set) + timeout,
        [this, time_out] { dispatcher_.tasks.push_delayed(Source::timer, time_out); }, std::nullopt,
        dispatcher_.profile.leeway);
  }
  return id;
}

void IdlePeriods::cancel(Id id) {
  const auto found = waiting_.extract(id);
  if (!found) return;
  dispatcher_.deadlines.cancel(found.mapped().timeout);
  timers_.clear(found.mapped().timer);
  dispatcher_.monitor.dropped(found.mapped().work);
}

bool IdlePeriods::has_time() {
  if (waiting_.empty()) return false;
  Timeline& timeline = dispatcher_.timeline;
  const Moment now = timeline.now();
  const bool frame_ended_period = rendering_.frames() != frames_before_period_;
  if (!frame_ended_period && period_has_callbacks() && !timeline.no_later(period_ends_, now)) return true;
  if (rests_until_ && (hidden_ || !frame_ended_period) && !timeline.no_later(*rests_until_, now)) return false;
  rests_until_.reset();
  return start_period(now);
}

// https://html.spec.whatwg.org/#event-loop-processing-model, step 3: the deadline is the nearest of 50 ms,
// the next timer and the next frame.
bool IdlePeriods::start_period(Moment now) {
  const Profile& profile = dispatcher_.profile;
  std::optional<Moment> frame = rendering_.next_frame();
  if (frame && profile.idle_waits_for_frame && !rendering_.frame_clock().is_animating()) {
    // A request from an earlier task has usually had its period begun by the time the frame is asked for.
    const bool asked_first = waiting_.begin()->second.turn < rendering_.turn_of_request();
    if (!asked_first || dispatcher_.departs(PointKind::idle_period)) return false;
    frame.reset();
  }
  if (frame) frame = *frame + -profile.idle_frame_margin;

  Moment deadline = now + longest_idle_period;
  for (const std::optional<Moment>& limit : {timers_.next_deadline(), frame}) {
    if (limit && dispatcher_.timeline.no_later(*limit, deadline)) deadline = *limit;
  }
  if (!profile.any_order && !is_worth_starting(now, deadline)) return false;
  period_ends_ = deadline;
  newest_in_period_ = last_id_;
  frames_before_period_ = rendering_.frames();
  return true;
}

bool IdlePeriods::is_worth_starting(Moment now, Moment deadline) {
  Timeline& timeline = dispatcher_.timeline;
  const Moment shortest_end = now + dispatcher_.profile.shortest_idle_period;
  if (timeline.no_later(shortest_end + doubtful_idle_gap, deadline)) return true;
  const bool typically = timeline.no_later(shortest_end, deadline);
  return typically != dispatcher_.departs(PointKind::idle_period);
}

void IdlePeriods::run_next() {
  run(waiting_.begin()->first, {.ends_at = nanos_of(period_ends_), .did_timeout = false});
  // What was requested during a period waits for the next, which starts no sooner than this one's deadline.
  if (!period_has_callbacks() && !rests_until_) rests_until_ = period_ends_;
}

void IdlePeriods::run(Id id, IdleDeadline deadline) {
  const auto found = waiting_.extract(id);
  if (!found) return;
  Request& request = found.mapped();
  dispatcher_.deadlines.cancel(request.timeout);
  timers_.clear(request.timer);
  const Rule rule = deadline.did_timeout ? Rule::web_idle_timeout : Rule::web_idle;
  dispatcher_.call({.kind = StepKind::idle, .id = request.work, .rule = rule},
                   [&] { return request.callback(deadline); });
}

}  // namespace phaseloop::browser
