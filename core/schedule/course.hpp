#pragma once

// What a run waited for and what each step touched. From this a search works out which steps could have come in
// another order; see search/outline.hpp.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/loop/time.hpp"

namespace phaseloop {

// An index into Course::waits.
using WaitId = std::uint32_t;
inline constexpr WaitId no_wait = 0;

// The list of a pool with one thread, whose requests cannot overtake each other.
inline constexpr Millis line_of_one_thread = -1;

// Something whose end the clock decides. All other work takes its turn in the loop, in an order that no delay changes.
struct Wait {
  enum class Kind : std::uint8_t {
    timer,
    request,
    // Its effects depend on time in ways that the course does not show, as a frame's do.
    unforeseeable,
  };

  Kind kind = Kind::timer;
  Millis due = 0;
  // Those that share a list end in the order in which they began. A list of timers is named by their duration.
  std::optional<Millis> list;
  // By how much `due` can differ in another run, apart from the time that work takes.
  Millis leeway = 0;

  // For a request: the Promise.all, if any, that waits for its result, numbered from 1.
  std::uint32_t group = 0;
  // Its inner trips look at something of the program's, such as an AbortSignal.
  bool shares_with_program = false;
};

// Adding entries to a directory commutes with adding others, but not with reading it.
enum class Access : std::uint8_t { read = 1, add = 2, write = 4 };

struct CourseEvent {
  enum class Kind : std::uint8_t {
    began,
    dropped,
    // The wait has ended, and its callback begins.
    step,
    // The same, where the callback only made the next trip of the same operation.
    inner_step,
    // The same, where it only handed its result to its group.
    joining_step,
    // Work waits for its turn at a place where a timer, or a request older than `wait`, could get ahead of it.
    open_to_timers,
    open_to_requests,
    // Anything may depend on timing here.
    lost_track,
    // `wait` is the request that touched it, if one did.
    touched,
  };

  Kind kind = Kind::began;
  Access access = Access::read;
  WaitId wait = no_wait;
  // How many decisions the path has by now, and how many callbacks have run.
  std::uint32_t branches = 0;
  std::uint32_t callbacks = 0;
  Millis now = 0;
  // The milliseconds of work and delay so far.
  Millis busy = 0;
  std::uint64_t thing = 0;
};

struct Course {
  std::vector<Wait> waits{Wait{}};
  std::vector<CourseEvent> events;
  // The events before this one are the same in every run of the search.
  std::size_t first_open_event = 0;
  // Set when the run outgrew the record.
  bool truncated = false;
};

}  // namespace phaseloop
