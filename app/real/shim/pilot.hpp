// The clock shim is preloaded into an unmodified Node. It only decides how long things take, so whatever Node prints
// under it, some machine could print without it. A pilot makes those decisions.
#pragma once

#include <cstdint>
#include <ctime>

namespace phaseloop::shim {

using Nanoseconds = std::int64_t;
inline constexpr Nanoseconds microsecond = 1000;
inline constexpr Nanoseconds millisecond = 1000 * microsecond;
inline constexpr Nanoseconds second = 1000 * millisecond;

inline timespec as_timespec(Nanoseconds time) {
  return {.tv_sec = time / second, .tv_nsec = static_cast<long>(time % second)};
}

inline Nanoseconds nanoseconds_of(const timespec& time) { return (time.tv_sec * second) + time.tv_nsec; }

// Who reads the loop's clock. The values are the letters that stand for them in a plan.
enum class Reader : char {
  node = 'n',          // Node's timer code, through uv_update_time
  timers_phase = 't',  // uv_run, before it looks for due timers
  wake = 'w',          // the poll phase, back from the kernel
};

inline constexpr char completion = 'c';

// Lives as long as the process, and is called on its main thread only.
class Pilot {
 public:
  // What the clock, which stands at `now`, shows to this reader. Never less than `now`.
  virtual Nanoseconds read_clock(Reader reader, Nanoseconds now) = 0;
  // These two complete whichever held pool requests are to be done by then.
  virtual void after_submission() = 0;
  virtual void before_poll() = 0;
  // Whether the held requests outlast a poll that would block until `deadline`.
  virtual bool holds_pool_until(Nanoseconds deadline, Nanoseconds now) = 0;

 protected:
  ~Pilot() = default;
};

// A very fast machine that stalls for a millisecond up to three times, with an erratic thread pool.
Pilot& random_pilot(unsigned seed);

// Follows a virtual run. The plan lists its events in order: a reader's letter with the millisecond that it saw, or
// `c` with the ordinal of a pool request that completes, as in "n0t0c0w1t1n1". The text must outlive the pilot.
Pilot& plan_pilot(const char* plan);

// What an undisturbed clock read takes, so that a loop which spins until a timer is due comes to an end.
inline constexpr Nanoseconds read_cost = 2 * microsecond;

}  // namespace phaseloop::shim
