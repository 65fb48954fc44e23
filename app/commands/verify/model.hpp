// The model's side of `verify`.
#pragma once

#include <chrono>
#include <string>

#include "app/analysis/exploration.hpp"
#include "app/commands/verify/tally.hpp"

namespace phaseloop::app {

// A virtual run, as a real runtime needs to know it.
struct Rehearsal {
  Outcome outcome;
  // For the clock shim; see shim/pilot.hpp.
  std::string plan;
  std::chrono::milliseconds duration{};
};

Rehearsal rehearse(const js::RunRequest& request, const Schedule& schedule);

// Runs a page once, to learn what a browser must be sent for its JSX, TypeScript and packages. The answer is JSON.
std::string translate_for_browser(const js::RunRequest& request, const std::string& entry_name);

// Adds the orders found to the tally. A run that never ends predicts nothing.
void predict(const Exploration& exploration, Tally& tally);

}  // namespace phaseloop::app
