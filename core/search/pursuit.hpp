#pragma once

// Looks for one known outcome, by going on from the runs that came nearest to it. That is far quicker than a search of
// every path, but where it finds nothing it has shown nothing.

#include <cstddef>
#include <functional>
#include <optional>

#include "core/search/search.hpp"

namespace phaseloop {

struct Approach {
  Outcome outcome;
  // How much of the wanted outcome the run had still to give when it went wrong, or 0 if it gave all.
  std::size_t lines_missing = 0;
  // If the line that should have come there came later: by how much.
  std::optional<Millis> came_late_by;
};

// Runs the program in this process, like a RunFunction. It ends `path` where the run went wrong.
using ApproachFunction = std::function<Approach(const Schedule& schedule, Path& path, Millis jitter)>;

std::optional<Order> pursue(const ApproachFunction& run, const SearchBounds& bounds);

}  // namespace phaseloop
