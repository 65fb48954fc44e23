#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/commands/hunt/plan.hpp"
#include "app/commands/hunt/run_log.hpp"
#include "app/real/supervisor.hpp"
#include "core/loop/stop.hpp"
#include "core/search/search.hpp"

namespace phaseloop::app::hunt {

using Duration = std::chrono::milliseconds;

struct Launch {
  Plan plan;
  // `survey` logs all the user's work, and `plain` leaves the command alone.
  enum class Mode : std::uint8_t { steered, survey, plain } mode = Mode::steered;
  // After this long, the command hangs. Without it, it has until the search ends.
  std::optional<Duration> patience;
  // The runner's time limits to cut short, and to how many milliseconds.
  std::map<std::string, int> limits;
};

struct Run {
  ProcessResult::End end = ProcessResult::End::exited;
  int code = 0;
  // Standard output, then standard error, without colours.
  std::string output;
  Duration duration{};
  RunLog log;

  [[nodiscard]] bool passed() const { return end == ProcessResult::End::exited && code == 0; }
  [[nodiscard]] bool hung() const { return end == ProcessResult::End::timed_out; }
};

// Thrown when the search may start no more runs, or has had to cut one off.
struct OutOfBounds {
  Stop stop = Stop::none;
};

// Runs the user's command with the preload in it, within the bounds of a search.
class Launcher {
 public:
  Launcher(std::vector<std::string> command, const SearchBounds& bounds);

  // Side by side. Makes fewer runs if the bounds allow no more. Throws OutOfBounds, RealRunError and Interrupted.
  std::vector<Run> run_all(std::span<const Launch> launches);
  Run run(const Launch& launch) { return std::move(run_all({&launch, 1}).front()); }
  // On the user's terminal, for as long as it takes.
  Run replay(const Plan& plan);

  [[nodiscard]] bool has_steady_clock() const { return !shim_.empty(); }
  [[nodiscard]] std::size_t jobs() const { return jobs_; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] std::size_t runs_left() const { return max_runs_ - runs_; }
  [[nodiscard]] Duration time_left() const;

  // Called often during a run.
  std::function<void()> meanwhile;
  std::function<void(const Launch&, const Run&)> after_run;

 private:
  std::vector<Run> start(std::span<const Launch> launches, Duration limit, bool in_foreground);

  std::vector<std::string> command_;
  std::chrono::steady_clock::time_point deadline_;
  std::size_t max_runs_;
  std::size_t jobs_;
  std::size_t runs_ = 0;
  // Empty where it does not load.
  std::string shim_;
  Supervisor supervisor_;
};

}  // namespace phaseloop::app::hunt
