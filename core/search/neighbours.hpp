#pragma once

#include <cstdint>
#include <vector>

#include "core/schedule/path.hpp"
#include "core/search/outline.hpp"
#include "core/search/search.hpp"

namespace phaseloop {

// A run still to be made: it follows another up to one decision, and goes the other way there.
struct Candidate {
  Schedule schedule;
  // The decisions before this one are those of the run that it came from, whose business they are.
  std::uint32_t first_open_branch = 0;
  // The key of the juncture at which it leaves that run.
  std::uint64_t juncture = 0;
  bool in_spin = false;
  // If it comes from a probe, what that probe showed. It is needless once another run has shown the same.
  std::uint64_t probe_finding = 0;
};

struct Neighbours {
  std::vector<Candidate> candidates;
  // The run's junctures, if the search prunes, and what tells its order of callbacks from others.
  Outline outline;
  // If some of the run's decisions could not be tried: why, and the juncture of the first.
  Stop left_out = Stop::none;
  std::uint64_t left_out_at = 0;
  // What the script took in, and what the run has left of the bounds.
  std::vector<ScriptInput> inputs;
  Price budget_left;
};

// The runs, within the bounds, that first differ from `path` at or after `first_open_branch`.
Neighbours find_neighbours(const Path& path, std::uint32_t first_open_branch, const SearchBounds& bounds);

// A schedule can force a request to make or miss a poll whatever the time. This says whether the clock agrees.
bool agrees_with_clock(const Path& path);

bool is_within(const Path& path, const SearchBounds& bounds);

}  // namespace phaseloop
