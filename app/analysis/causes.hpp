#pragma once

#include <string>
#include <vector>

#include "app/analysis/landmarks.hpp"
#include "core/loop/outcome.hpp"

namespace phaseloop::app {

// Each departure in plain words: "1 ms passed between the timer at a.js:1 and the first timers phase".
std::vector<std::string> describe_causes(const Schedule& schedule, const Landmarks& landmarks);
// The same, after running the script again. Nothing for a run that a limit cut off.
std::vector<std::string> describe_causes(const js::RunRequest& request, const Schedule& schedule,
                                         const Outcome& outcome);

// describe_stop(), and for a run that never ends, who keeps it going and who starves.
std::string diagnose_stop(const js::RunRequest& request, const Schedule& schedule, const Outcome& outcome);

}  // namespace phaseloop::app
