// Runs the scripts of `play` and `learn`: each in a new process, on the virtual clock, confined to one folder.
#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <optional>
#include <string>

#include "app/cli/options.hpp"

namespace phaseloop::app {

struct ConfinedRun {
  // A `Trace` of the typical order, or the `ViewerDocument` of all: see app/viewer/trace_format.ts.
  enum class Goal : std::uint8_t { trace, races };

  Goal goal = Goal::trace;
  // Only its last part is used: the script runs as a file of that name in `folder`.
  std::string file;
  std::string source;
  // As --host and --input-type take them. An empty type is detected.
  std::string host;
  std::string input_type;
  // Without one, it gets an empty folder.
  std::optional<std::string> folder;
  std::function<bool()> abandoned;
};

// Gives the document as JSON text, or a sentence on why there is none. `options` gives the limits. Safe on any thread.
std::expected<std::string, std::string> run_confined(const ConfinedRun& run, const Options& options);

// The new process's side, reached as `play --worker GOAL FILE` with the source on standard input.
int serve_as_confined_worker(const Options& options);

}  // namespace phaseloop::app
