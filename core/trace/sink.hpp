#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/loop/time.hpp"
#include "core/schedule/schedule.hpp"
#include "core/trace/rules.hpp"

namespace phaseloop {

// Node's phases, then the browser's (which shares `main` and `idle`).
enum class Phase : std::uint8_t { main, timers, pending, idle, prepare, poll, check, close, exit, task, render };

enum class StepKind : std::uint8_t {
  script,
  tick,
  job,
  rejections,
  uncaught,
  observer,
  timeout,
  interval,
  immediate,
  io,
  message,
  close,
  before_exit,
  exit,
  task,
  input,
  frame,
  render,
  paint,
  idle,
  count,
};

struct StepKindText {
  StepKind kind;
  // As traces store it.
  std::string_view name;
  // What people call such a step, and where it waits, unless whoever queues it says otherwise.
  std::string_view label;
  std::string_view queue;
};

const StepKindText& describe(StepKind kind);
std::string_view name_of(Phase phase);
std::string_view name_of(StepKind kind);

// Names a piece of work from when it is queued until it has run. An interval keeps its id.
using WorkId = std::uint64_t;
inline constexpr WorkId no_work_id = 0;

// A delay that the host made longer than was asked for.
struct Lengthening {
  Rule rule = Rule::timer_floor;
  double milliseconds = 0;
};

// Work that is queued again before it has run has been restarted or has moved.
struct QueuedWork {
  WorkId id = no_work_id;
  StepKind kind = StepKind::io;
  // Such as "fs.stat". Valid only during the call.
  std::string_view label;
  // Loop time, for timers.
  std::optional<Millis> due;
  bool on_pool = false;
  // A queue of app/viewer/trace_format.ts, if not the usual one for its kind.
  std::string_view queue;
  bool referenced = true;
  std::optional<Lengthening> lengthened;
};

// One callback, tick or job. Jobs have no id, as the engine queues them unseen.
struct Step {
  StepKind kind = StepKind::script;
  WorkId id = no_work_id;
  Rule rule = Rule::main_script;
  // Names a step that was never queued, such as "click listener". Valid only during the call.
  std::string_view label;
};

// Hears all that a run does, as it happens. A sink must not throw, or touch the loop or the clock.
class TraceSink {
 public:
  TraceSink() = default;
  TraceSink(const TraceSink&) = delete;
  TraceSink& operator=(const TraceSink&) = delete;
  virtual ~TraceSink() = default;

  virtual void phase_began(Phase /*phase*/, std::uint64_t /*turn*/) {}
  virtual void queued(const QueuedWork& /*work*/) {}
  virtual void dropped(WorkId /*id*/) {}
  virtual void referenced(WorkId /*id*/, bool /*keeps_loop_alive*/) {}
  virtual void step_began(const Step& /*step*/) {}
  virtual void step_ended() {}
  // Poll may block for `timeout`, or without end. The open handles are the servers, sockets and ports that
  // keep the loop alive.
  virtual void poll_waits(std::optional<Millis> /*timeout*/, Rule /*why*/, std::size_t /*open_handles*/) {}
  // Virtual clock only: the run is at a clock reading that a schedule can name.
  virtual void point_reached(Point /*point*/) {}
  // Virtual clock only: loop time was brought up to date.
  virtual void clock_read(PointKind /*kind*/, Millis /*time*/) {}
  virtual void printed(int /*descriptor*/, std::string_view /*text*/) {}
  // The styles and text that reached the screen, a line each.
  virtual void painted(std::span<const std::string> /*changes*/) {}
  // A rule took effect without running a callback, as in "drops 3 frames".
  virtual void noted(std::string_view /*text*/, Rule /*rule*/) {}
};

}  // namespace phaseloop
