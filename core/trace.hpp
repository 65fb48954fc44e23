#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/rules.hpp"
#include "core/schedule.hpp"
#include "core/time.hpp"

namespace phaseloop {

// Node's phases, then the browser's (which shares `main` and `idle`).
enum class Phase : std::uint8_t { main, timers, pending, idle, prepare, poll, check, close, exit, task, render };

enum class StepKind : std::uint8_t {
  script,
  tick,
  job,
  rejections,
  uncaught,
  timeout,
  interval,
  immediate,
  io,
  message,
  close,
  before_exit,
  exit,
};

std::string_view name_of(Phase phase);
std::string_view name_of(StepKind kind);

// Names a piece of work from when it is queued until it has run. An interval keeps its id.
using WorkId = std::uint64_t;
inline constexpr WorkId no_work_id = 0;

struct QueuedWork {
  WorkId id = no_work_id;
  StepKind kind = StepKind::io;
  // Such as "fs.stat". Valid only during the call.
  std::string_view label;
  // Loop time, for timers.
  std::optional<Millis> due;
  bool on_pool = false;
};

// One callback, tick or job. Jobs have no id, as the engine queues them unseen.
struct Step {
  StepKind kind = StepKind::script;
  WorkId id = no_work_id;
  Rule rule = Rule::main_script;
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
  virtual void step_began(const Step& /*step*/) {}
  virtual void step_ended() {}
  // Poll may block for `timeout`, or without end.
  virtual void poll_waits(std::optional<Millis> /*timeout*/, Rule /*why*/) {}
  // Virtual clock only: the run is at a clock reading that a schedule can name.
  virtual void point_reached(Point /*point*/) {}
  virtual void printed(int /*descriptor*/, std::string_view /*text*/) {}
};

}  // namespace phaseloop
