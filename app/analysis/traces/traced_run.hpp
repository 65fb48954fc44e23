#pragma once

#include <string>
#include <vector>

#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"
#include "core/trace/recording.hpp"

namespace phaseloop::app {

struct TracedRun {
  // As the user named it.
  std::string host;
  js::HostProfile profile;
  // The token that replays it.
  std::string schedule;
  Outcome outcome;
  trace::Recording recording;
  std::vector<std::string> notices;
};

TracedRun trace_run(const js::RunRequest& request, const Schedule& schedule = {}, trace::Bounds bounds = {});

}  // namespace phaseloop::app
