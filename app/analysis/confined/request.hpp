// A request of the playground's, as app/viewer/model/engine.ts describes it.
#pragma once

#include "app/cli/options.hpp"

namespace phaseloop::app {

struct PlayRequest {
  // Those of `play`, as if the request's hosts, inputs and schedule had been flags. There is at least one host.
  Options options;
  js::Script script;
  // The same script, as a replay command names it.
  js::Script to_replay;
};

// From standard input. Enters the script's folder. Throws UsageError.
PlayRequest read_play_request(const Options& options);

}  // namespace phaseloop::app
