#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace phaseloop {

// The places where a run can depart from the typical one. Each value is the kind's letter in
// schedule tokens, which users store: never change or reuse one.
enum class PointKind : char {
  // Clock readings. The amount is in milliseconds more (or fewer) than typical.
  timer_set = 's',     // a timer is set, refreshed or moved to another handle
  timers_phase = 't',  // the loop is about to look for due timers
  timer_pass = 'e',    // a pass over the timer lists begins
  interval = 'i',      // just before or after an interval's callback
  poll = 'w',          // poll returns
  work = 'c',          // the script looks at the clock or makes a request; can only come sooner
  request = 'r',       // a pool request, or other work outside the loop, finishes
  task = 'k',          // a browser looks for its next task
  frame = 'f',         // a browser's rendering opportunity
  display_tick = 'v',  // the display's first tick after a page asks for a frame
  // A request that finishes in the millisecond of a poll. The ordinal is the request's.
  request_taken = 'a',   // it misses exactly `amount` polls
  request_missed = 'b',  // it misses at least `amount` polls
  // Choices. The amount is the index of the alternative taken.
  poll_order = 'o',    // whether poll reports the pool or a socket first
  task_source = 'q',   // which task source a browser serves next
  frame_phase = 'p',   // where in the display's period a page first asks for a frame
  idle_period = 'd',   // whether a browser uses a short gap for idle callbacks
  slow_network = 'n',  // whether a server takes longer than usual
  short_stall = 'h',   // whether a browser is held up, for less than a millisecond, until something arrives
  parser_pause = 'y',  // whether the HTML parser lets other tasks in after a script
  file_event = 'x',    // how a watcher's event and the pool request that causes it fall into polls
  child_exit = 'j',    // whether a child's exit is noticed together with another's, before its output
  input_end = 'g',     // whether standard input ends in the poll that reads the last of it
  engine_task = 'l',   // whether a task of V8's own drains, early in poll, what a throw left waiting
  // What the script takes in, and may act on in any way. The first two share their ordinals.
  late_look = 'm',    // the script looks at the clock, `amount` milliseconds later than typical
  early_look = 'u',   // it sees less than typical; the amount is an `Earliness`
  random_draw = 'z',  // from this draw on, random numbers come from the seed `amount`
};

enum class Earliness : std::uint8_t { none, early_wake, faster_machine };

bool is_point_kind(char letter);
bool is_clock_reading(PointKind kind);
bool is_script_input(PointKind kind);

// The nth point of its kind in a run, from 1. An added log line renames none of them.
struct Point {
  PointKind kind = PointKind::work;
  std::uint32_t ordinal = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

struct Departure {
  Point point;
  std::int64_t amount = 0;

  friend auto operator<=>(const Departure&, const Departure&) = default;
};

// How one run differs from the typical run, in the order of the run. Empty for the typical run.
using Schedule = std::vector<Departure>;

// The milliseconds by which it makes things late.
std::int64_t total_delay(const Schedule& schedule);

}  // namespace phaseloop
