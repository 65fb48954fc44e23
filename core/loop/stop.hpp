#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace phaseloop {

// Why a run ended before its loop ran out of work, or a search before it ran out of runs.
enum class Stop : std::uint8_t {
  none,
  exited,  // process.exit, or an uncaught exception; all the others are limits
  synchronous_loop,
  endless_ticks,
  endless_jobs,
  endless_loop,   // an interval, or a chain of timers or immediates, keeps the loop turning
  waits_forever,  // a server or port keeps the loop alive, and nothing can reach it
  memory,
  output,
  stuck,
  crashed,
  // Of a search alone.
  max_runs,
  timeout,
  interrupted,
  run_length,  // a run made more decisions than can be tried
  enough,      // whoever asked has their answer
  long_spin,   // a run's loop spun for more idle turns than can be tried
};

// The name in `stoppedBy`.
std::string_view name_of(Stop stop);

inline bool is_limit(Stop stop) { return stop != Stop::none && stop != Stop::exited; }

// Where a run is taken for endless. These are counts, so a run stops at the same step on any machine.
struct StepLimits {
  static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t microtasks_in_a_row = none;
  std::uint64_t callbacks = none;
  // Times that the loop may sleep until a timer or frame.
  std::uint64_t sleeps = none;
  std::uint64_t output_bytes = none;
};

}  // namespace phaseloop
