#pragma once

#include "app/exploration.hpp"
#include "app/json.hpp"
#include "app/races/expectation.hpp"

namespace phaseloop::app {

// The document of `races --json`, which `compare --json` holds for each host.
Json races_json(const Exploration& exploration);
Json verdict_json(const Verdict& verdict, const Exploration& exploration);

}  // namespace phaseloop::app
