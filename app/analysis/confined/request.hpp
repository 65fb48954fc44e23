// A request of the playground's, as app/viewer/model/engine.ts describes it.
#pragma once

#include <string>
#include <vector>

#include "app/cli/hosts.hpp"

namespace phaseloop::app {

struct PlayRequest {
  // Those of `play`, and what the request adds to them.
  Options options;
  js::Script script;
  // At least one.
  std::vector<HostChoice> hosts;
  // All that the script can read.
  std::string folder;

  [[nodiscard]] std::vector<js::RunRequest> runs_on(const HostChoice& host) const;
};

// From standard input. Enters the script's folder. Throws UsageError.
PlayRequest read_play_request(const Options& options);

}  // namespace phaseloop::app
