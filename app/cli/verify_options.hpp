#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace phaseloop::app {

// The flags that only `verify` has.
struct VerifyOptions {
  std::string node = "node";
  std::optional<std::string> browser;
  // Judges the runs in this file, and starts no runtime.
  std::optional<std::string> recording;
  // Without it, as many as suit the runtime and the script's length.
  std::optional<std::size_t> runs;
  std::size_t max_steered = 40;
  double run_timeout_seconds = 10;
  bool widen = true;
};

}  // namespace phaseloop::app
