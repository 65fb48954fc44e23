#pragma once

#include <string>

#include "bindings/request.hpp"

namespace phaseloop::app {

// Whether it looks like a test file, for any runner that `hunt_line_for` knows.
bool is_for_a_runner(const js::Script& script);

// The `phaseloop hunt` command for a file, to paste into a shell. For a test file it has the project's own test
// command, from the nearest package.json, or else the runner that the file imports.
std::string hunt_line_for(const js::Script& script);

}  // namespace phaseloop::app
