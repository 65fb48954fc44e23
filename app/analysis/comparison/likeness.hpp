// How alike outcomes are.
#pragma once

#include <cstddef>
#include <vector>

#include "app/analysis/exploration.hpp"

namespace phaseloop::app {

// Equal, or cut off by the same limit and equal as far as both got.
bool alike(const Outcome& one, const Outcome& other);

// How many lines both outputs start with.
std::size_t shared_lines(const Outcome& one, const Outcome& other);

// Lines from `from` up to, but not including, `to`.
struct LineSpan {
  std::size_t from = 0;
  std::size_t to = 0;
};

// Each ends where both have printed the same lines again, in whatever order. The last may run past an output's end.
std::vector<LineSpan> differing_spans(const Outcome& one, const Outcome& other);

bool agree_in(LineSpan span, const Outcome& one, const Outcome& other);

struct Closest {
  std::size_t order = 0;
  // The lines that it shares, or more than any number of lines if it is alike.
  std::size_t closeness = 0;
};

// The first of the orders that agree with `outcome` for longest.
Closest closest_to(const Outcome& outcome, const Exploration& among);

bool has_order(const Exploration& exploration, const Outcome& outcome);

}  // namespace phaseloop::app
