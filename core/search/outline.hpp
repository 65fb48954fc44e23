#pragma once

// A run without its timing: the steps that the clock ordered and that ran the program's code, each with the waits that
// could have ended in its place. The claim that a search relies on is that two runs with the same outline so far are in
// the same state, apart from their clocks. docs/architecture.md gives the argument.

#include <cstdint>
#include <vector>

#include "core/schedule/path.hpp"

namespace phaseloop {

// The stretch from one such step to the next.
struct Juncture {
  // Equal in runs that are in the same state here.
  std::uint64_t key = 0;
  // The first of the path's decisions that is made after its step has begun.
  std::uint32_t first_branch = 0;
  // Timing does more here than pick the next wait, so only trying every decision shows what can follow.
  bool opaque = false;
  // What can come next, under any schedule within the bounds, and the part of that which this run shows.
  std::vector<std::uint64_t> possible;
  std::vector<std::uint64_t> shown;
};

struct Outline {
  std::vector<Juncture> junctures;
  // Equal for runs that ran the program's callbacks in the same order.
  std::uint64_t order = 0;
};

Outline outline_of(const Path& path, Millis jitter);

}  // namespace phaseloop
