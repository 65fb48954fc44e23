#include "core/driver/real/real_clock.hpp"

#include <chrono>
#include <thread>

namespace phaseloop {

namespace {

Nanos unix_time_now() {
  uv_timespec64_t now{};
  uv_clock_gettime(UV_CLOCK_REALTIME, &now);
  return (now.tv_sec * 1000 * millisecond) + now.tv_nsec;
}

}  // namespace

RealClock::RealClock(uv_loop_t* loop)
    : loop_(loop), first_ms_(uv_now(loop)), first_ns_(uv_hrtime()), started_at_(unix_time_now()) {}

void RealClock::count_as(const RealClock& other) {
  first_ms_ = other.first_ms_;
  first_ns_ = other.first_ns_;
  started_at_ = other.started_at_;
}

Nanos RealClock::unix_time(Nanos /*elapsed*/) const { return unix_time_now(); }

Millis RealClock::wait_until(FineInstant moment) {
  const Nanos left = nanos_of(moment) - peek();
  if (left >= millisecond) return left / millisecond;
  block(left);
  return 0;
}

void RealClock::block(Nanos span) { std::this_thread::sleep_for(std::chrono::nanoseconds(span)); }

}  // namespace phaseloop
