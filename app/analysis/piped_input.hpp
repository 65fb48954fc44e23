#pragma once

#include "bindings/request.hpp"

namespace phaseloop::app {

// Gives a script that mentions its standard input what is piped into this process, so that every run on the virtual
// clock can read it. Input that is empty, or stays open and silent, is left out, and reading it is then a gap.
js::Script with_piped_input(js::Script script, const js::Limits& limits);

}  // namespace phaseloop::app
