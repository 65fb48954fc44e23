#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "core/driver/driver.hpp"
#include "core/driver/virtual/virtual_clock.hpp"

namespace phaseloop {

// The virtual pool's requests and the other arrivals in flight, in the order in which they finish.
// When each finishes is a race point.
class VirtualRequests {
 public:
  struct Request {
    Point point;
    WaitId wait = no_wait;
    FineInstant ready;
    std::uint32_t misses = 0;
    Action work;
    Action done;
    // For a letter, in place of those two.
    Function<void(FineInstant)> arrived;
    const void* channel = nullptr;
    bool on_pool = false;
    bool slow = false;
    bool referenced = true;
  };

  VirtualRequests(VirtualClock& clock, Chooser& chooser, CourseRecorder& course)
      : clock_(clock), chooser_(chooser), course_(course) {}

  void submit(PoolRequest request);
  void expect(Arrival arrival);
  void receive(Letter letter);

  [[nodiscard]] bool empty() const { return in_flight_.empty(); }
  [[nodiscard]] bool any_referenced() const { return referenced_ > 0; }
  [[nodiscard]] const Request& first() const { return in_flight_.front(); }
  // The ordinal of the latest request made.
  [[nodiscard]] std::uint32_t latest() const { return latest_; }

  // Whether the first request is in time for a poll at `now`. If not, it has missed one more.
  bool first_has_arrived(FineInstant now);
  void complete_first();
  // Does the work, but not the callbacks, of the requests that the pool has finished by now.
  void catch_up();
  // Does the work of the first request, whether or not it is due.
  void work_on_first();
  // A watcher shows which of two changes came first, so from now on either may, within one millisecond.
  void note_watched() { is_watched_ = true; }
  void collect_letters();
  void clear();

 private:
  void start(Request request, FineInstant from, std::size_t behind, Nanos typical, Nanos least);
  [[nodiscard]] std::size_t end_of(const void* channel) const;
  bool has_worked(const Request& request);
  void work_on(Request& request);
  std::size_t pool_size();

  VirtualClock& clock_;
  Chooser& chooser_;
  CourseRecorder& course_;
  std::deque<Request> in_flight_;
  std::size_t referenced_ = 0;
  std::size_t threads_ = 0;
  std::uint32_t latest_ = 0;
  bool is_watched_ = false;
};

}  // namespace phaseloop
