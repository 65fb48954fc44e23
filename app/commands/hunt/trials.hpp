// Works out from one passing run which delays are worth trying.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "app/commands/hunt/plan.hpp"
#include "app/commands/hunt/run_log.hpp"

namespace phaseloop::app::hunt {

// Code that polls is delayed by up to this much. A deadline that is shorter is no better than a sleep.
inline constexpr int polling_delay = 400;

// How soon another process acts on an answer.
inline constexpr double longest_answer = 100;

// A stretch of the passing run.
struct Span {
  double from = INFINITY;
  double to = -INFINITY;

  void include(const Span& other) {
    from = std::min(from, other.from);
    to = std::max(to, other.to);
  }
  [[nodiscard]] double length() const { return std::max(to - from, 0.0); }
  [[nodiscard]] bool overlaps(const Span& other) const { return from <= other.to && other.from <= to; }
};

// Other work that a delay would let go first.
struct Neighbour {
  const Work* work = nullptr;
  // The delay that it takes, in milliseconds.
  double gap = 0;
};

struct Place {
  const Work* work = nullptr;
  Point point = Point::hold;
  // When the delay would begin.
  double time = 0;
  // The nearest first.
  std::vector<Neighbour> neighbours;
  // Its test runs beside other tests, and so does not depend on them.
  bool is_concurrent = false;
  // When its test runs.
  Span test_span;
  // See `Prospector::number_episodes`.
  int episode = 0;

  [[nodiscard]] std::string name() const { return place_name(point, work->site->key, work->occurrence); }
};

// One delay at one place.
struct Trial {
  std::size_t place = 0;
  int delay = 0;
  // How much of the passing run it reorders, from the place's time on.
  double reach = 0;
  // If it is set, the hold ends after this callback, and `delay` is only a limit.
  const Work* until = nullptr;
  // Runs that were meant to try it, and did not come to its place.
  int misses = 0;

  [[nodiscard]] int usual_delay() const { return until == nullptr ? delay : static_cast<int>(reach) + 1; }
};

struct Prospects {
  std::vector<Place> places;
  // The smallest first.
  std::vector<Trial> trials;
  // Of the longest test, or of all the work if there is no test.
  double longest_test = 0;
};

// The result points into `works`. No delay is longer than `stretch`.
Prospects find_prospects(std::span<const Work> works, int stretch);

}  // namespace phaseloop::app::hunt
