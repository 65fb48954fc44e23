#pragma once

#include <string>

#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"

namespace phaseloop::app {

// The exit code of a run that a limit cut off.
inline constexpr int limit_exit_code = 3;

// What cut a run off and which flag moves that limit, in a sentence or two.
std::string describe_stop(const Outcome& outcome, const js::RunRequest& request);

// The start of the report of the error that a run died of, or that a page did not catch. Empty if there is none.
std::string uncaught_error(const Outcome& outcome);

// "file:line" with the script named as the user named it, and other files relative to the working directory.
std::string shorten_line(const std::string& line, const js::Script& script);

}  // namespace phaseloop::app
