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

  // Equal for equal outcomes. Standard error does not count, as it holds process ids and paths.
  [[nodiscard]] std::string identity() const {
    return (exit_code ? std::to_string(*exit_code) : std::string(name_of(stop))) + ":" + out;
  }
};

}  // namespace phaseloop
