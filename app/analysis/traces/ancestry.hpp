// Questions about what led to what in one recording.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/trace/recording.hpp"

namespace phaseloop::app {

struct PrintedLine {
  std::string text;
  // The step that began the line.
  std::size_t step = 0;
};

// The lines of standard output.
std::vector<PrintedLine> printed_lines(const trace::Recording& recording);

// The steps that led to `step`, each queued by the one before it. The last is `step` itself.
std::vector<std::size_t> ancestry(const trace::Recording& recording, std::size_t step);

inline bool is_tick_or_job(const trace::Step& step) {
  return step.kind == StepKind::tick || step.kind == StepKind::job;
}

// `step` itself, or for a tick or a job the callback whose drain it is in.
std::size_t callback_of(const trace::Recording& recording, std::size_t step);

// The queue from which `step` was taken; empty if it was in none.
std::string queue_of(const trace::Recording& recording, std::size_t step);

}  // namespace phaseloop::app
