#pragma once

#include <string>
#include <vector>

#include "app/analysis/landmarks.hpp"

namespace phaseloop::app {

// The callback that comes too soon in a failing run, and the one that it overtakes in the `passing` one. Empty if the
// two run the same callbacks in the same order. Runs the script again, in this process.
std::vector<std::string> racing_callbacks(const js::RunRequest& request, const Landmarks& failing,
                                          const Schedule& passing);

}  // namespace phaseloop::app
