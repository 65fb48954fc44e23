#pragma once

#include "app/cli/options.hpp"

namespace phaseloop::app {

// Each returns the process's exit code.
int run_command(const Options& options);
int races_command(const Options& options);
int hunt_command(const Options& options);
int verify_command(const Options& options);
int explain_command(const Options& options);
int compare_command(const Options& options);
int rules_command(const Options& options);
int play_command(const Options& options);
int learn_command(const Options& options);

}  // namespace phaseloop::app
