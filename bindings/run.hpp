#pragma once

#include <functional>

#include "bindings/engine/output.hpp"
#include "bindings/request.hpp"
#include "core/driver/virtual/virtual_clock.hpp"
#include "core/loop/outcome.hpp"
#include "core/schedule/path.hpp"
#include "core/trace/sink.hpp"

namespace phaseloop::trace {
class Recorder;
}

namespace phaseloop::js {

class Host;

// Ways to watch a run. None of them changes it.
struct RunObservers {
  // Without one, the output is kept in the outcome.
  Output* output = nullptr;
  TraceSink* sink = nullptr;
  // Has probes report to this recorder too. They can change the run: see record_run.
  trace::Recorder* probes = nullptr;
  Path* path = nullptr;
  // The search's --jitter, which tells the run what is worth recording in `path`.
  Millis jitter = 0;
  ComputationLog* record_computation = nullptr;
  const ComputationLog* replay_computation = nullptr;
  // Called before the script starts, and when it has ended but nothing is torn down yet.
  std::function<void(Host&)> before;
  std::function<void(Host&, const Outcome&)> after;
};

// Runs the script once, in this process, in a realm of its own.
Outcome run_script(const RunRequest& request, const Schedule& schedule = {}, const RunObservers& observers = {});

}  // namespace phaseloop::js
