#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/schedule.hpp"
#include "core/stop.hpp"

namespace phaseloop {

// What came of one run.
struct Outcome {
  std::string out;
  std::string err;
  // Empty if a limit cut the run off.
  std::optional<int> exit_code;
  Stop stop = Stop::none;
  // The "file:line" at which a limit struck, if known.
  std::string stopped_at;
  std::uint64_t order_digest = 0;
  // A departure of the schedule that the run had no use for.
  std::optional<Departure> misfit;

  // Standard error does not count: it holds process ids and paths.
  [[nodiscard]] bool same_as(const Outcome& other) const { return out == other.out && exit_code == other.exit_code; }
};

}  // namespace phaseloop
