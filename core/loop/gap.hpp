#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <vector>
#include "core/loop/stop.hpp"

namespace phaseloop {

enum class GapKind : std::uint8_t {
  unsupported,  // the program used something that the real host has and phaseloop lacks
  ignored,      // something was left out that can change the order
  stand_in,     // something else took its place
  stopped,      // a run or the search ended early
  slow,         // a run used up its processor time
  random,       // random numbers change the outcome, and only some were tried
};

// Something that could hide an order from a search.
struct Gap {
  GapKind kind = GapKind::stopped;
  // For `stopped` and `slow`.
  Stop stop = Stop::none;
  // A name or a few words, such as "WebSocket" or "the page's import map".
  std::string what;
  // What the user can do about it, if the usual advice for its kind is not right.
  std::string advice;
  // "file:line", if it has a place in the program.
  std::string at;
  // The section of the run in which it arose. See search/runners/sections.hpp.
  std::uint32_t section = 0;
  // It arose while no test was running, so it bears on all the tests that follow.
  bool between_tests = false;

  friend bool operator==(const Gap&, const Gap&) = default;
};

// The `kind` in JSON.
std::string_view name_of(const Gap& gap);

// Unless it is there already. The first few of a section are as good as all.
void add_gap(std::vector<Gap>& gaps, Gap gap);

}  // namespace phaseloop
