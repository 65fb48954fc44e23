#pragma once

// A script may do anything with the time or a random number, so no run shows which other values would matter. A probe
// is a run that is like another up to such an input, and gives the script another value there. One that changes
// something is searched further, like any other run.

#include <cstdint>
#include <deque>
#include <memory>

#include "core/search/runner.hpp"

namespace phaseloop {

inline constexpr int seeds_to_try = 16;
// Up to this, each delay that may matter is tried. Beyond it, only the smallest is looked for.
inline constexpr Millis longest_short_delay = 10;

struct Probe {
  struct Base {
    Schedule schedule;
    Outcome outcome;
  };
  // What to try next if it makes a difference.
  enum class Sequel : std::uint8_t { nothing, every_smaller_delay, bisection };

  std::shared_ptr<const Base> base;
  Schedule changes;
  std::uint32_t first_open_branch = 0;
  Sequel sequel = Sequel::nothing;
  // For a bisection: the longest delay known to make no difference, and the shortest known to make one.
  Millis harmless = 0;
  Millis harmful = 0;

  [[nodiscard]] Trial trial() const;
  [[nodiscard]] bool is_of_seed() const { return changes.front().point.kind == PointKind::random_draw; }
};

// The probes that a search has still to make.
class Probes {
 public:
  void add_for(const TrialResult& run);
  void follow_up(const Probe& made, bool made_a_difference);

  [[nodiscard]] bool empty() const { return waiting_.empty(); }
  // Whether some were dropped for want of room.
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  Probe take();

 private:
  void add(Probe probe, Schedule changes, Probe::Sequel sequel = Probe::Sequel::nothing);
  void add_delays(const Probe& blank, std::span<const ScriptInput> from_here, Price budget);

  std::deque<Probe> waiting_;
  bool overflowed_ = false;
};

}  // namespace phaseloop
