#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"
#include "core/trace/recording.hpp"

namespace phaseloop::app {

inline constexpr std::size_t usual_most_steps = 100'000;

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

TracedRun trace_run(const js::RunRequest& request, const Schedule& schedule = {},
                    std::size_t most_steps = usual_most_steps);

}  // namespace phaseloop::app
