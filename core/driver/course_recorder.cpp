#include "core/driver/course_recorder.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <span>

#include "core/driver/driver.hpp"

namespace phaseloop {
namespace {

using EventKind = CourseEvent::Kind;

}  // namespace

void CourseRecorder::add(EventKind kind, WaitId wait) {
  if (!is_on()) return;
  chooser_.record({.kind = kind,
                   .wait = wait,
                   .callbacks = static_cast<std::uint32_t>(driver_.monitor().callbacks()),
                   .now = driver_.clock().peek() / millisecond});
}

WaitId CourseRecorder::record_begin(const Wait& wait) {
  const WaitId id = next_wait();
  chooser_.course()->waits.push_back(wait);
  chooser_.course()->waits.back().shares_with_program = std::exchange(next_shares_, false);
  first_trips_.push_back(id);
  add(EventKind::began, id);
  return id;
}

void CourseRecorder::record_timer_step(WaitId wait) {
  // Without a wait it is a time limit that has run out, or a timer that was only ever waiting for its turn.
  if (wait == no_wait) return note_open_to_all();
  look_for_timers();
  promises_.clear();
  add(EventKind::step, wait);
}

void CourseRecorder::do_work(WaitId wait, const std::function<void()>& work) {
  const WaitId outer = std::exchange(acting_, is_on() ? first_trips_[wait] : no_wait);
  const std::uint64_t outer_until = std::exchange(acting_until_, std::numeric_limits<std::uint64_t>::max());
  work();
  acting_ = outer;
  acting_until_ = outer_until;
}

void CourseRecorder::run_request_step(WaitId wait, const std::function<void()>& callback) {
  look_for_requests();
  if (!is_on()) return callback();
  const Monitor& monitor = driver_.monitor();
  const WaitId operation = first_trips_[wait];
  const WaitId first_new = next_wait();
  const std::uint64_t steps_before = monitor.steps();
  const std::uint64_t printed_before = monitor.bytes_printed();
  const std::size_t step = chooser_.course()->events.size();
  promises_.clear();
  next_trip_made_ = false;
  add(EventKind::step, operation);
  acting_ = operation;
  acting_until_ = steps_before + 1;
  callback();
  acting_ = no_wait;
  if (!is_on()) return;

  Course& course = *chooser_.course();
  const auto did = std::span(course.events).subspan(step + 1);
  const auto touches_only = [](const CourseEvent& event) { return event.kind == EventKind::touched; };
  const auto other_events = std::ssize(did) - std::ranges::count_if(did, touches_only);
  const std::uint64_t steps = monitor.steps() - steps_before;
  // A trip that has its place in a line commutes with nothing.
  const bool silent = monitor.bytes_printed() == printed_before && !course.waits[operation].list;
  if (silent && next_trip_made_ && steps == 1 && other_events == 1) {
    // The next trip is the same wait over again.
    course.events[step].kind = EventKind::inner_step;
    std::ranges::find_if_not(did, touches_only)->wait = no_wait;
    first_trips_[first_new] = operation;
    course.waits[operation].shares_with_program |= course.waits[first_new].shares_with_program;
  } else if (silent && course.waits[operation].group != 0 && steps == 2 && other_events == 0) {
    // Its one promise job is the one that notes its result.
    course.events[step].kind = EventKind::joining_step;
  }
  if (has_queued_work_()) add(EventKind::open_to_requests, first_new);
}

void CourseRecorder::look_for_requests() {
  if (is_on() && has_queued_work_()) add(EventKind::open_to_requests, next_wait());
}

void CourseRecorder::note_open_to_all() {
  note_open_to_timers();
  if (is_on()) add(EventKind::open_to_requests, next_wait());
}

void CourseRecorder::touch(std::uint64_t thing, Access access) {
  if (!is_on()) return;
  const WaitId actor = driver_.monitor().steps() <= acting_until_ ? acting_ : no_wait;
  chooser_.record({.kind = EventKind::touched, .access = access, .wait = actor, .thing = thing});
}

void CourseRecorder::excuse_last() {
  if (is_on()) add(EventKind::dropped, next_wait() - 1);
}

void CourseRecorder::note_promise(const void* promise) {
  if (!is_on()) return;
  const std::vector<CourseEvent>& events = chooser_.course()->events;
  // An operation that failed at once, or began with a tick, has no trip of its own.
  if (!events.empty() && events.back().kind == EventKind::began) promises_.emplace_back(promise, events.back().wait);
}

void CourseRecorder::note_sharing_with_program() {
  if (!is_on()) return;
  next_shares_ = true;
  chooser_.course()->waits[acting_].shares_with_program = true;
}

void CourseRecorder::join(const void* promise) {
  const auto newest_first = promises_ | std::views::reverse;
  const auto found = std::ranges::find(newest_first, promise, [](const auto& made) { return made.first; });
  if (is_on() && found != newest_first.end()) chooser_.course()->waits[found->second].group = open_group_;
}

}  // namespace phaseloop
