#pragma once

#include <functional>
#include <string>

#include "app/commands/hunt/findings.hpp"
#include "app/commands/hunt/launcher.hpp"

namespace phaseloop::app::hunt {

// Lists the command's places, tries each with delays of up to `stretch`, and follows up each failure.
// `show_progress` is called often. Throws RealRunError, and Interrupted for any signal but Ctrl-C.
HuntResult hunt_for_failures(Launcher& launcher, int stretch,
                             const std::function<void(const std::string&)>& show_progress);

}  // namespace phaseloop::app::hunt
