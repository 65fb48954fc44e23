#pragma once

#include <string>

#include "app/cli/json.hpp"
#include "app/cli/options.hpp"
#include "app/cli/text.hpp"
#include "app/commands/hunt/findings.hpp"

namespace phaseloop::app::hunt {

// --stretch. As in `races`, the shortest delays are tried without it.
int longest_delay(const Options& options);

std::string hunt_report(const HuntResult& result, const Options& options, const Terminal& terminal);
Json hunt_json(const HuntResult& result, const Options& options);
std::string hunt_junit(const HuntResult& result, const Options& options);

// As a message for standard error.
std::string describe_breakage(const Breakage& breakage);

}  // namespace phaseloop::app::hunt
