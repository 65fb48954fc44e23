#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/commands/hunt/failures.hpp"
#include "app/commands/hunt/plan.hpp"
#include "app/commands/hunt/run_log.hpp"
#include "core/loop/stop.hpp"

namespace phaseloop::app::hunt {

inline constexpr int replays_wanted = 10;

struct Finding {
  Failure failure;
  Plan plan;
  // Where the delay falls, unless the plan has none.
  std::optional<Point> point;
  // The smallest that was seen to fail it. The plan has a margin on top.
  int delay = 0;
  // It fails when the first comes before the second, which is the one delayed. Empty if they are not known.
  std::vector<Work> racing;
  int replays = 0;
  int failed_replays = 0;
  std::string output;

  [[nodiscard]] bool is_reliable() const { return failed_replays >= replays_wanted - 1; }
};

// A command that failed each time that it ran with no delay.
struct Breakage {
  Failure failure;
  std::string output;
  std::size_t runs = 0;
  // It passed once nothing was preloaded.
  bool only_under_hunt = false;
};

struct HuntResult {
  std::size_t runs = 0;
  std::size_t places = 0;
  std::size_t tried = 0;
  // Places that no later run came to, and that are not counted.
  std::size_t vanished = 0;
  // Whether a run has passed, and so listed the places.
  bool surveyed = false;
  Stop stop = Stop::none;
  std::vector<Finding> findings;
  // Failures that did not come back often enough.
  std::vector<Failure> unconfirmed;
  std::optional<Breakage> breakage;
};

}  // namespace phaseloop::app::hunt
