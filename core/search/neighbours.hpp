#pragma once

#include <cstdint>
#include <vector>

#include "core/schedule/path.hpp"
#include "core/search/search.hpp"

namespace phaseloop {

// A run still to be made: it follows another up to one decision, and goes the other way there.
struct Candidate {
  Schedule schedule;
  // The decisions before this one are those of the run that it came from, whose business they are.
  std::uint32_t first_open_branch = 0;
  // Hashes of its decisions up to the changed one, and of the same decisions unchanged.
  std::uint64_t key = 0;
  std::uint64_t sibling_key = 0;
};

struct Neighbours {
  std::vector<Candidate> candidates;
  // False if the run was too long for all its decisions to be tried.
  bool complete = true;
};

// The runs, within the bounds, that first differ from `path` at or after `first_open_branch`.
Neighbours find_neighbours(const Path& path, std::uint32_t first_open_branch, const SearchBounds& bounds);

// A schedule can force a request to make or miss a poll whatever the time. This says whether the clock agrees.
bool agrees_with_clock(const Path& path);

}  // namespace phaseloop
