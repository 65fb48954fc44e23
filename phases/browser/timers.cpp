#include "phases/browser/timers.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::browser {
namespace {

constexpr Nanos nested_minimum = 4 * millisecond;
constexpr Nanos hidden_timer_period = 1000 * millisecond;

}  // namespace

Timers::Timers(Dispatcher& dispatcher, bool in_worker)
    : dispatcher_(dispatcher), in_worker_(in_worker), batched_(dispatcher.timeline) {}

Timers::Id Timers::set(std::int32_t timeout, bool repeats, Callback callback) {
  const Id id = ++last_id_;
  if (dispatcher_.closed) return id;
  Timer& timer = *(active_[id] = std::make_shared<Timer>());
  timer.callback = std::move(callback);
  timer.work = dispatcher_.monitor.new_id();
  // Step 4: a negative timeout is 0. There is no floor of 1 ms.
  timer.timeout = std::max(timeout, 0) * millisecond;
  timer.repeats = repeats;
  dispatcher_.clock.charge(Cost::timer_set);
  start(id, timer, dispatcher_.timeline.read(PointKind::timer_set));
  return id;
}

Timers::Id Timers::wait_in_batch(Nanos delay, Action when_due) {
  const Id id = --last_wait_id_;
  if (dispatcher_.closed) return id;
  Timer& timer = *(active_[id] = std::make_shared<Timer>());
  timer.when_due = std::move(when_due);
  timer.wait = delay;
  timer.since = dispatcher_.timeline.read(PointKind::timer_set);
  arm(id, timer);
  return id;
}

void Timers::clear(Id id) {
  const auto found = active_.extract(id);
  if (!found) return;
  if (!found.mapped()->when_due) dispatcher_.monitor.dropped(found.mapped()->work);
  dispatcher_.timeline.course().drop(found.mapped()->in_course);
  alarms().cancel(found.mapped()->alarm);
  arm_batch();
}

void Timers::drop_all() {
  active_.clear();
  batched_.clear();
  batch_.clear();
}

void Timers::set_hidden(bool hidden) {
  hidden_ = hidden;
  for (const auto& [id, timer] : active_) {
    if (timer->alarm == no_alarm) continue;
    alarms().cancel(timer->alarm);
    arm(id, *timer);
  }
}

std::optional<Moment> Timers::next_deadline() const {
  return (runs_batches() ? batched_ : dispatcher_.deadlines).first_deadline();
}

// Step 5. DEPARTURE: Firefox starts at the fifth timer of a chain, and not the seventh.
Nanos Timers::clamped(Nanos timeout) const {
  return nesting_level_ >= dispatcher_.profile.unclamped_timers ? std::max(timeout, nested_minimum) : timeout;
}

void Timers::start(Id id, Timer& timer, Moment since) {
  timer.since = since;
  timer.wait = clamped(timer.timeout);
  // Steps 10 and 11.
  timer.nesting_level = std::min(nesting_level_, dispatcher_.profile.unclamped_timers) + 1;
  constexpr Lengthening clamp{.rule = Rule::web_timer_clamped, .milliseconds = 4};
  dispatcher_.monitor.queued({.id = timer.work,
                              .kind = timer.repeats ? StepKind::interval : StepKind::timeout,
                              .due = (since + timer.wait).instant.ms,
                              .lengthened = timer.wait > timer.timeout ? std::optional(clamp) : std::nullopt});
  arm(id, timer);
}

void Timers::arm(Id id, Timer& timer) {
  timer.rule = timer.wait > timer.timeout ? Rule::web_timer_clamped : Rule::web_timer;
  if (timer.wait == 0 && dispatcher_.profile.queues_zero_timer_at_once) {
    dispatcher_.post(Source::timer, [this, id] { run(id); });
    return;
  }
  const Moment deadline = deadline_of(timer);
  const Profile& profile = dispatcher_.profile;
  const Nanos leeway = !hidden_ && timer.wait >= profile.shortest_lenient_timer ? profile.leeway : 0;
  timer.alarm = alarms().add_for_timer(deadline, [this, id] { fall_due(id); }, timer.wait, leeway);
  CourseRecorder& course = dispatcher_.timeline.course();
  course.drop(timer.in_course);
  // An interval can miss a tick, and so be a whole period later.
  const Millis duration = timer.wait / millisecond;
  Wait wait{.due = deadline.instant.ms, .leeway = (timer.repeats ? duration : 0) + (leeway / millisecond)};
  if (!timer.repeats) wait.list = duration;
  timer.in_course = course.begin(timer.when_due ? Wait{.kind = Wait::Kind::unforeseeable} : wait);
  arm_batch();
}

// "Run steps after a timeout", step 5.3: a browser may wait longer.
Moment Timers::deadline_of(Timer& timer) {
  const Profile& profile = dispatcher_.profile;
  if (in_worker_ && timer.wait > 0) return timer.since + (timer.wait + profile.worker_timer_slack);
  if (!hidden_) return timer.since + timer.wait;
  timer.rule = Rule::web_timer_hidden;
  if (!profile.hidden_timers_on_grid && timer.wait >= hidden_timer_period) return timer.since + timer.wait;
  const Moment wanted = timer.since + timer.wait;
  const Moment wake = profile.hidden_timers_on_grid
                          ? dispatcher_.timeline.next_on_grid({}, hidden_timer_period, wanted + -millisecond)
                          : timer.since + hidden_timer_period;
  // Timers that wake together keep the order of their own deadlines, squeezed into the millisecond.
  return wake + ((nanos_of(wanted) - nanos_of(wake) + hidden_timer_period) / 1000);
}

void Timers::fall_due(Id id) {
  active_.at(id)->alarm = no_alarm;
  if (runs_batches()) {
    batch_.push_back(id);
  } else {
    ++tasks_fallen_due_;
    dispatcher_.tasks.push_delayed(Source::timer, [this, id] {
      --tasks_fallen_due_;
      run(id);
    });
  }
}

// Step 9, the timer's task.
void Timers::run(Id id) {
  const auto found = active_.find(id);
  if (found == active_.end()) return;
  const std::shared_ptr<Timer> timer = found->second;
  if (timer->when_due) {
    clear(id);
    timer->when_due();
    return;
  }
  const Profile& profile = dispatcher_.profile;
  const StepKind kind = timer->repeats ? StepKind::interval : StepKind::timeout;
  dispatcher_.timeline.course().begin_timer_step(timer->in_course);
  if (!dispatcher_.begin({.kind = kind, .id = timer->work, .rule = timer->rule})) return;

  nesting_level_ = timer->nesting_level;
  const Moment began = timer->repeats ? dispatcher_.timeline.read(PointKind::interval) : Moment{};
  if (!timer->repeats) active_.erase(found);
  if (timer->repeats && profile.rearm == Rearm::on_grid) restart_on_grid(id, *timer, began);

  // DEPARTURE: in the standard a microtask is not a timer's task, so timers set from it start from level 0.
  dispatcher_.finish(timer->callback(),
                     [this, &profile] { nesting_level_ = profile.nesting_reaches_jobs ? nesting_level_ : 0; });

  nesting_level_ = timer->nesting_level;
  if (profile.rearm != Rearm::on_grid && active_.contains(id)) restart_after_run(id, *timer, began);
  nesting_level_ = 0;
}

// DEPARTURE: step 9.10 sets an interval again once its callback has returned. Ticks that were missed are lost.
void Timers::restart_on_grid(Id id, Timer& timer, Moment now) {
  const Nanos period = clamped(timer.timeout);
  const bool keeps_grid = period > 0 && period == timer.wait;
  start(id, timer, keeps_grid ? dispatcher_.timeline.next_on_grid(timer.since, period, now) + -period : now);
}

// DEPARTURE: Firefox leaves the callback's run time out of the period, but never sets a deadline in the past.
void Timers::restart_after_run(Id id, Timer& timer, Moment began) {
  const Moment now = dispatcher_.timeline.read(PointKind::interval);
  const Moment period_ago = now + -clamped(timer.timeout);
  if (dispatcher_.profile.rearm == Rearm::from_end) {
    start(id, timer, now);
  } else {
    start(id, timer, dispatcher_.timeline.no_later(period_ago, began) ? began : period_ago);
  }
}

void Timers::arm_batch() {
  if (!runs_batches() || batch_queued_) return;
  dispatcher_.arrivals.cancel(batch_alarm_);
  const std::optional<Moment> first = batched_.first_deadline();
  if (!first) return;
  batch_alarm_ = dispatcher_.arrivals.add_for_timer(*first, [this] {
    batch_queued_ = true;
    dispatcher_.tasks.push(Source::timer, [this] { run_batch(); });
  });
}

// When its time is up, or a task of the scheduler waits that is not a background one.
bool Timers::batch_gives_way(Moment began) {
  Timeline& timeline = dispatcher_.timeline;
  const auto is_urgent = [](Source source) { return is_scheduler_source(source) && rank_of(source) >= normal_rank; };
  return timeline.no_later(began + dispatcher_.profile.timer_batch, timeline.read(PointKind::task)) ||
         std::ranges::any_of(dispatcher_.tasks.waiting_sources(), is_urgent);
}

void Timers::run_batch() {
  Timeline& timeline = dispatcher_.timeline;
  const Moment began = timeline.now();
  batched_.ring_due(began);
  batch_queued_ = false;
  arm_batch();
  while (!batch_.empty()) {
    const Id id = batch_.front();
    batch_.pop_front();
    run(id);
    timeline.course().look_for_timers();
    if (batch_.empty() || batch_gives_way(began)) break;
    if (const auto next = active_.find(batch_.front());
        next != active_.end() && next->second->rule == Rule::web_timer) {
      next->second->rule = Rule::web_timer_batch;
    }
  }
  if (batch_.empty() || std::exchange(batch_queued_, true)) return;
  dispatcher_.arrivals.cancel(batch_alarm_);
  dispatcher_.post(Source::timer, [this] { run_batch(); });
}

}  // namespace phaseloop::browser
