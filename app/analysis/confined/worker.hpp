// The engine behind the playground: `play --worker ROUTE [FILE]` reads a request as JSON from standard input, and
// prints the reply. app/viewer/model/engine.ts describes both. The script runs as a file in the working directory, or
// beside FILE if the request names that.
#pragma once

#include <string_view>
#include <vector>

#include "app/cli/options.hpp"

namespace phaseloop::app {

std::vector<std::string_view> worker_routes();

// Throws UsageError.
int serve_as_confined_worker(const Options& options);

}  // namespace phaseloop::app
