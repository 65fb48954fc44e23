// Runs the scripts of `play` and `learn`: each in a new process, on the virtual clock, confined to one folder.
#pragma once

#include <expected>
#include <functional>
#include <string>

#include "app/cli/options.hpp"

namespace phaseloop::app {

// What `play --worker ROUTE` is asked: see worker.hpp.
struct ConfinedRun {
  std::string route;
  std::string body;
  // The absolute path of the one script that gets its own folder, if any. Every other script gets an empty one.
  std::string own_file;
  std::function<bool()> abandoned;
};

// Gives the reply as JSON text, or a sentence on why there is none. `options` gives the limits. Safe on any thread.
std::expected<std::string, std::string> run_confined(const ConfinedRun& run, const Options& options);

}  // namespace phaseloop::app
