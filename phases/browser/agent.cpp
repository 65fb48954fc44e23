#include "phases/browser/agent.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace phaseloop::browser {

Agent::Agent(Driver& driver, Timeline& timeline, Script& script, const Profile& profile, const PageOptions& page,
             Kind kind)
    : dispatcher_(driver, timeline, script, profile),
      timers_(dispatcher_, kind == Kind::worker),
      posted_(dispatcher_, timers_),
      rendering_(dispatcher_, page.refresh_rate),
      idle_(dispatcher_, timers_, rendering_) {
  if (kind == Kind::worker) return;
  if (page.hidden) set_hidden(true);
  driver.course().ask_for_queued_work([this] { return dispatcher_.tasks.size() > timers_.tasks_queued(); });
}

void Agent::set_hidden(bool hidden) {
  hidden_ = hidden;
  timers_.set_hidden(hidden);
  rendering_.set_hidden(hidden);
  idle_.set_hidden(hidden);
}

void Agent::run_script(Callback script) {
  running_ = true;
  dispatcher_.monitor.begin_phase(Phase::task);
  dispatcher_.call({.kind = StepKind::script, .rule = Rule::main_script}, script);
  running_ = false;
}

bool Agent::take_turn(bool alone) {
  if (dispatcher_.has_ended()) return false;
  CourseRecorder& course = dispatcher_.timeline.course();
  if (!alone || hidden_ || dispatcher_.profile.any_order || idle_.has_requests()) course.lose_track();
  course.look_for_timers();
  if (dispatcher_.profile.any_order) return take_any_turn(alone);
  admit_due_tasks();
  // Step 2: take the oldest task of some queue, and run it.
  if (const std::optional<Source> source = choose_source()) {
    const TaskQueues::Place place = relieve_starvation(*source);
    run_task(place.source, place.position);
    return true;
  }
  // Step 3: with no runnable task, there may be an idle period.
  if (holding_for_frame_ || !idle_.has_time()) return false;
  run_in_turn(Phase::idle, [this] { idle_.run_next(); });
  return true;
}

void Agent::admit_due_tasks() {
  if (dispatcher_.arrivals.empty() && dispatcher_.deadlines.empty()) return;
  Timeline& timeline = dispatcher_.timeline;
  const Moment now = timeline.read(PointKind::task);
  dispatcher_.arrivals.ring_due(now);
  dispatcher_.deadlines.ring_due(now);

  // A search delays by whole milliseconds, which would step over an arrival and the timer just behind it.
  const std::optional<Moment> arrival = dispatcher_.arrivals.first_deadline();
  const std::optional<Moment> timer = timers_.next_deadline();
  if (dispatcher_.tasks.empty() || !arrival || !timer) return;
  const bool within_a_step = nanos_of(*arrival) < nanos_of(*timer) && nanos_of(*timer) <= nanos_of(now) + millisecond;
  if (!within_a_step || !dispatcher_.departs(PointKind::short_stall)) return;
  dispatcher_.clock.charge_sleep(nanos_of(*arrival) - nanos_of(now));
  dispatcher_.arrivals.ring_due(timeline.now());
}

// Step 2.1 leaves the choice of queue to the browser.
std::optional<Source> Agent::choose_source() {
  const TaskQueues& tasks = dispatcher_.tasks;
  const std::optional<Source> first = tasks.first_in_line();
  const bool frame_waits = tasks.size_of(Source::rendering) > 0;
  if (!rendering_.next_frame()) holding_for_frame_ = false;
  if (!first || first == Source::input || first == Source::rendering) return first;
  if (holding_for_frame_) return frame_waits ? std::optional(Source::rendering) : std::nullopt;
  return frame_waits && frame_goes_first(*first) ? Source::rendering : first;
}

// Chromium lets no run of due timers starve the tasks that had no delay. One of its own tasks may take the turn.
TaskQueues::Place Agent::relieve_starvation(Source first) {
  const int most = dispatcher_.profile.most_delayed_tasks_in_a_row;
  const auto starved = most > 0 ? dispatcher_.tasks.undelayed_behind(first) : std::nullopt;
  delayed_in_a_row_ = starved ? delayed_in_a_row_ + 1 : 0;
  if (!starved || delayed_in_a_row_ <= most || dispatcher_.departs(PointKind::task_source)) return {.source = first};
  delayed_in_a_row_ = 0;
  return *starved;
}

bool Agent::frame_goes_first(Source rival) {
  const Profile& profile = dispatcher_.profile;
  if (profile.frames_go_first) return true;
  const Moment asked_for = rendering_.next_frame().value_or(Moment{});
  if (dispatcher_.timeline.no_later(asked_for + profile.frame_patience, dispatcher_.timeline.now())) return true;
  // The patience counts from the last frame, and when that was before the script began is unknown.
  if (rendering_.frame_clock().has_rendered() || rank_of(rival) > normal_rank) return false;
  return dispatcher_.departs(PointKind::task_source);
}

// The standard promises little: the next task may be that of any queue, and whatever is being waited for may
// come next, since all the rest may be late.
bool Agent::take_any_turn(bool alone) {
  std::vector<Action> options;
  const std::vector<Source> sources = dispatcher_.tasks.waiting_sources();
  for (const Source source : sources) {
    const auto outranks = [source](Source other) { return is_scheduler_source(other) && other < source; };
    if (is_scheduler_source(source) && std::ranges::any_of(sources, outranks)) continue;
    // Each port is a source of its own, with one task in the queue.
    const std::size_t heads = source == Source::port ? dispatcher_.tasks.size_of(source) : 1;
    for (std::size_t head = 0; head < heads; ++head)
      options.emplace_back([this, source, head] { run_task(source, head); });
  }
  if (sources.empty() && idle_.has_time()) {
    options.emplace_back([this] { run_in_turn(Phase::idle, [this] { idle_.run_next(); }); });
  }

  // The first option is the typical one, so it must not keep an overdue alarm waiting for ever.
  const Nanos now = nanos_of(dispatcher_.timeline.now());
  const bool has_ready_work = !options.empty();
  Nanos soonest = has_ready_work ? now : never;
  for (Alarms* alarms : {&dispatcher_.arrivals, &dispatcher_.deadlines}) {
    for (const Alarms::Pending& alarm : alarms->unblocked()) {
      const bool first = nanos_of(alarm.deadline) < soonest;
      soonest = std::min(soonest, nanos_of(alarm.deadline));
      options.emplace(first ? options.begin() : options.end(), [this, alarms, alarm] { ring_early(*alarms, alarm); });
    }
  }
  if (options.empty()) return false;
  // Waiting lets the other agents go first, and is what typically happens.
  if (!alone && !has_ready_work && soonest > now) options.emplace(options.begin());
  Action& chosen = options.at(dispatcher_.choose(PointKind::task_source, std::vector<Price>(options.size())));
  if (!chosen) return false;
  chosen();
  return true;
}

// Waits for an alarm while others that were due are left waiting, and runs the task that it queues.
void Agent::ring_early(Alarms& alarms, Alarms::Pending alarm) {
  dispatcher_.monitor.slept();
  dispatcher_.timeline.block_until(alarm.deadline);
  const std::vector<Source> before = dispatcher_.tasks.waiting_sources();
  alarms.ring(alarm.id);
  const std::vector<Source> after = dispatcher_.tasks.waiting_sources();
  if (after.size() > before.size() && !is_scheduler_source(after.back())) run_task(after.back());
}

void Agent::run_task(Source source, std::size_t position) {
  run_in_turn(source == Source::rendering ? Phase::render : Phase::task, dispatcher_.tasks.take(source, position));
  if (source == Source::rendering) holding_for_frame_ = false;
  if (source == Source::input) holding_for_frame_ = dispatcher_.profile.input_holds_tasks_for_frame;
}

void Agent::run_in_turn(Phase phase, Action work) {
  running_ = true;
  dispatcher_.clock.charge(Cost::turn);
  dispatcher_.monitor.begin_turn();
  rendering_.catch_up();
  dispatcher_.monitor.begin_phase(phase);
  work();
  running_ = false;
}

std::optional<Moment> Agent::wakes_at() {
  if (dispatcher_.closed) return std::nullopt;
  std::optional<Moment> soonest;
  for (const auto& moment :
       {dispatcher_.arrivals.first_deadline(), dispatcher_.deadlines.first_deadline(), idle_.resumes_at()}) {
    if (moment && (!soonest || !dispatcher_.timeline.no_later(*soonest, *moment))) soonest = moment;
  }
  return soonest;
}

Nanos Agent::has_work_at() const {
  if (dispatcher_.closed) return never;
  Nanos soonest = dispatcher_.tasks.empty() || holding_for_frame_ ? never : 0;
  for (const auto& moment : {dispatcher_.arrivals.first_deadline(), dispatcher_.deadlines.first_deadline()}) {
    if (moment) soonest = std::min(soonest, nanos_of(*moment));
  }
  return soonest;
}

void Agent::close() {
  dispatcher_.close();
  posted_.drop_all();
  timers_.drop_all();
  rendering_.drop_all();
  idle_.drop_all();
}

}  // namespace phaseloop::browser
