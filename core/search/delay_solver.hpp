#pragma once

// Finds the delays that make a run take a chosen path. The gaps between clock readings and the
// comparisons of a path are all bounds on differences, so lowering times until every bound holds
// either ends in a solution or goes round a cycle of bounds that cannot all hold. Such a cycle can
// only be broken by letting one of its gaps run over, and that is what --jitter and --delays pay for.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/schedule/path.hpp"

namespace phaseloop {

class DelaySolver {
 public:
  explicit DelaySolver(std::span<const Reading> readings);

  // A quick test of one constraint alone. If it says no, solve() would too.
  [[nodiscard]] bool could_hold(const Constraint& constraint, Millis jitter) const;
  // Times for the first `count` readings that satisfy the constraints, with delays in the fewest
  // places. They are valid until the next call.
  std::optional<std::span<const Millis>> solve(std::span<const Constraint> constraints, std::size_t count,
                                               Price budget);

  // A measure of the work done so far, the same on any machine.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  // The bound that last lowered a reading: it is at most `weight` after `from`.
  struct Bound {
    std::uint32_t from = 0;
    Millis weight = 0;
    bool is_gap = false;
    bool exists = true;
  };
  struct Conflict {
    Millis shortfall = 0;
    std::vector<std::uint32_t> gaps;
  };
  struct Ancestry {
    std::uint32_t depth = 0;
    // An ancestor, spaced so that any other is a logarithmic number of steps away.
    std::uint32_t jump = 0;
    Spacing from_start;
  };

  [[nodiscard]] std::uint32_t common_ancestor(std::uint32_t first, std::uint32_t second) const;
  void prepare(std::span<const Constraint> constraints, std::size_t count);
  std::optional<Conflict> relax();
  void spread_through_tree();
  [[nodiscard]] std::optional<Conflict> cycle_behind(std::uint32_t reading) const;
  bool add_delays(int places_left, Millis spent, Millis jitter);
  bool trim_to(Millis jitter);

  std::span<const Reading> readings_;
  std::vector<Ancestry> ancestry_;

  std::span<const Constraint> constraints_;
  std::vector<Millis> times_;
  std::vector<Millis> delays_;
  std::vector<Bound> bounds_;
  // False where a delay is not allowed, or would do just what one at the next reading does.
  std::vector<bool> worth_delaying_;
  std::uint64_t effort_ = 0;
};

}  // namespace phaseloop
