#pragma once

#include <cstddef>

#include "core/trace/recording.hpp"

namespace phaseloop::app {

// The first step in which each of two runs does something else than the other.
struct ForkSteps {
  std::size_t one = 0;
  std::size_t other = 0;
};

// For two runs of one script, whose outputs part at `line`.
ForkSteps fork_between(const trace::Recording& one, const trace::Recording& other, std::size_t line);

}  // namespace phaseloop::app
