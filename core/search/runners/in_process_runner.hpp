#pragma once

#include <utility>

#include "core/search/runner.hpp"

namespace phaseloop {

// Makes the runs one after another, in this process. A run that crashes or hangs takes the search with it.
class InProcessRunner final : public Runner {
 public:
  explicit InProcessRunner(RunFunction run) : run_(std::move(run)) {}

  std::vector<std::optional<TrialResult>> run(std::span<const Trial> trials, const SearchBounds& bounds,
                                              const std::function<bool()>& give_up) override {
    std::vector<std::optional<TrialResult>> results(trials.size());
    for (std::size_t index = 0; index < trials.size() && !(give_up && give_up()); ++index) {
      results[index] = make_trial(run_, trials[index], bounds);
    }
    return results;
  }

 private:
  RunFunction run_;
};

}  // namespace phaseloop
