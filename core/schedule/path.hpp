#pragma once

#include <cstdint>
#include <vector>

#include "core/loop/time.hpp"
#include "core/schedule/course.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// The milliseconds between two clock readings: in the typical run, and on the fastest machine.
struct Spacing {
  Millis typical = 0;
  Millis least = 0;
};

// One reading of the virtual clock. Readings form a tree, since a wait counts from its deadline's
// reading and a request from where it was made. Reading 0 is the start of the run.
struct Reading {
  Point point;
  std::uint32_t parent = 0;
  Spacing gap;
  Millis ms = 0;
};

// The claim `readings[first].ms - readings[second].ms <= at_most`.
struct Constraint {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Millis at_most = 0;

  [[nodiscard]] Constraint negated() const { return {.first = second, .second = first, .at_most = -at_most - 1}; }
  friend bool operator==(const Constraint&, const Constraint&) = default;
};

// What an alternative takes from --jitter and --delays.
struct Price {
  Millis jitter = 0;
  int delays = 0;
};

// A decision that could have gone another way.
struct Branch {
  enum class Kind : std::uint8_t { comparison, arrival, choice };

  Kind kind = Kind::comparison;
  // It was made after the loop had spun for many turns with nothing to show. A search tries those last.
  bool in_spin = false;
  // A comparison's or an arrival's answer, or the index of the alternative chosen.
  std::uint32_t taken = 0;
  // Comparison: the question. Arrival: "the request finished no later than the poll's millisecond".
  Constraint question;
  // Arrival: whether a request that finishes in the poll's own millisecond is typically in time.
  bool wins_tie = false;
  // Arrival: how many polls the request had missed. Choice: where its prices start in Path::prices.
  std::uint32_t index = 0;
  std::uint32_t alternatives = 2;
  Point point;
  std::uint32_t readings_before = 0;
};

// A look at the clock, or the first random number. What the script makes of it is unknown, so a search can only try
// other values and see what changes: see search/probes.hpp.
struct ScriptInput {
  Point point;
  std::uint32_t branches_before = 0;
  bool can_wake_early = false;
  bool can_be_faster = false;
  // It comes before the run's last departure, so an earlier run has had it too.
  bool inherited = false;
};

// A departure at such an input. The runs next to this one keep it.
struct PinnedDeparture {
  Departure departure;
  std::uint32_t readings_before = 0;
};

// All that chance decided in one run, from which the search works out the runs next to it.
struct Path {
  std::vector<Reading> readings{Reading{}};
  std::vector<Branch> branches;
  std::vector<Price> prices;
  std::vector<ScriptInput> inputs;
  std::vector<PinnedDeparture> pinned;
  // Set when the run outgrew the record, so that its later decisions are missing.
  bool truncated = false;
  // Set when the loop spun for so long that decisions were left out that could have gone the other way.
  bool spun = false;
  Course course;
};

}  // namespace phaseloop
