#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/search/neighbours.hpp"
#include "core/search/search.hpp"

namespace phaseloop {

// One run that a search wants made.
struct Trial {
  Schedule schedule;
  // Empty if the run's neighbours are not wanted.
  std::optional<std::uint32_t> first_open_branch;
};

struct TrialResult {
  // Without the departures that the run had no use for, so that it replays.
  Schedule schedule;
  Outcome outcome;
  Neighbours neighbours;
  // Worked out only if the neighbours are not.
  bool agrees_with_clock = true;
};

// Where a search's runs are made.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  // A result for each trial, or nothing for those not finished when `give_up`, which may be empty, said so.
  virtual std::vector<std::optional<TrialResult>> run(std::span<const Trial> trials, const SearchBounds& bounds,
                                                      const std::function<bool()>& give_up) = 0;
};

// For runners: makes the trial's run here and now.
TrialResult make_trial(const RunFunction& run, Trial trial, const SearchBounds& bounds);
// For runners: the result of a trial whose run has been made.
TrialResult conclude_trial(Trial trial, Outcome outcome, Path path, const SearchBounds& bounds);

}  // namespace phaseloop
