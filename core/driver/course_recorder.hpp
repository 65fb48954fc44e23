#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "core/schedule/chooser.hpp"

namespace phaseloop {

class Driver;

// Writes down a run's course, if a search has asked for it. Otherwise every method does nothing.
class CourseRecorder {
 public:
  CourseRecorder(Driver& driver, Chooser& chooser) : driver_(driver), chooser_(chooser) {}

  [[nodiscard]] bool is_on() const { return chooser_.course() != nullptr; }

  // From the loop: whether some work is waiting for its turn.
  void ask_for_queued_work(std::function<bool()> has_queued_work) { has_queued_work_ = std::move(has_queued_work); }

  WaitId begin(const Wait& wait) { return is_on() ? record_begin(wait) : no_wait; }
  // These two also forget `wait`.
  void drop(WaitId& wait) {
    if (wait != no_wait) add(CourseEvent::Kind::dropped, std::exchange(wait, no_wait));
  }
  void begin_timer_step(WaitId& wait) {
    if (is_on()) record_timer_step(std::exchange(wait, no_wait));
  }
  // The request's work or its callback, with the drain after it.
  void do_work(WaitId wait, const std::function<void()>& work);
  void run_request_step(WaitId wait, const std::function<void()>& callback);

  // Call these wherever the loop may ask the clock whether a timer, or a request, is next.
  void look_for_timers() {
    if (is_on() && has_queued_work_()) add(CourseEvent::Kind::open_to_timers);
  }
  void look_for_requests();
  // What happens here depends on whether a timer is due, though no work may be queued.
  void note_open_to_timers() { add(CourseEvent::Kind::open_to_timers); }
  void note_open_to_all();
  void lose_track() { add(CourseEvent::Kind::lost_track); }

  void touch(std::uint64_t thing, Access access);

  // The rest are about the wait that began last, and come from whoever began it.
  // It is the next trip of the operation whose callback is running.
  void note_next_trip() { next_trip_made_ = true; }
  // It only holds a test to its time limit, against which added delay does not count.
  void excuse_last();
  // Its operation will settle `promise`.
  void note_promise(const void* promise);

  // For an operation that is about to make its first trip, or has made it.
  void note_sharing_with_program();

  // Promise.all and its like call these around their work, and `join` for each promise.
  // `begin_group` returns what `end_group` needs.
  std::uint32_t begin_group() { return std::exchange(open_group_, ++groups_); }
  void end_group(std::uint32_t outer) { open_group_ = outer; }
  [[nodiscard]] bool is_in_group() const { return open_group_ != 0 && !promises_.empty(); }
  void join(const void* promise);

 private:
  void add(CourseEvent::Kind kind, WaitId wait = no_wait);
  WaitId record_begin(const Wait& wait);
  void record_timer_step(WaitId wait);
  [[nodiscard]] WaitId next_wait() const { return static_cast<WaitId>(chooser_.course()->waits.size()); }

  Driver& driver_;
  Chooser& chooser_;
  std::function<bool()> has_queued_work_ = [] { return false; };

  // The request whose work or callback is running, and the count of steps at which that stops being so.
  WaitId acting_ = no_wait;
  std::uint64_t acting_until_ = 0;
  bool next_trip_made_ = false;
  bool next_shares_ = false;
  // For each wait, the first trip of its operation.
  std::vector<WaitId> first_trips_{no_wait};
  // Those made since the last wait ended.
  std::vector<std::pair<const void*, WaitId>> promises_;
  std::uint32_t open_group_ = 0;
  std::uint32_t groups_ = 0;
};

}  // namespace phaseloop
