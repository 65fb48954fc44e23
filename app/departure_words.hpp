#pragma once

#include <string>

#include "core/schedule.hpp"

namespace phaseloop::app {

// "the first timers phase"
std::string name_point(Point point);

}  // namespace phaseloop::app
