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
    const void* channel = nullptr;
    bool on_pool = false;
    bool referenced = true;
  };

  VirtualRequests(VirtualClock& clock, Chooser& chooser, CourseRecorder& course)
      : clock_(clock), chooser_(chooser), course_(course) {}

  void submit(PoolRequest request);
  void expect(Arrival arrival);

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
  void clear();

 private:
  void start(Request request, std::size_t behind, Nanos typical, Nanos least);
  std::size_t pool_size();

  VirtualClock& clock_;
  Chooser& chooser_;
  CourseRecorder& course_;
  std::deque<Request> in_flight_;
  std::size_t referenced_ = 0;
  std::size_t threads_ = 0;
  std::uint32_t latest_ = 0;
};

}  // namespace phaseloop
