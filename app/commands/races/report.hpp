#pragma once

#include <string>

#include "app/analysis/exploration.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

std::string races_report(const Exploration& exploration, const Options& options, const Terminal& terminal);

}  // namespace phaseloop::app
