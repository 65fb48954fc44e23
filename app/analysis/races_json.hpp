#pragma once

#include "app/analysis/expectation.hpp"
#include "app/analysis/exploration.hpp"
#include "app/cli/json.hpp"

namespace phaseloop::app {

// The document of `races --json`, which `compare --json` holds for each host.
Json races_json(const Exploration& exploration);
Json verdict_json(const Verdict& verdict, const Exploration& exploration);

}  // namespace phaseloop::app
