// Predictions and real runs, side by side.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/commands/verify/pattern.hpp"
#include "app/commands/verify/real_runtime.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop::app {

struct Prediction {
  std::string out;
  int exit_code = 0;
  Schedule schedule;
  // Which of the exploration's requests it is a run of.
  std::size_t request = 0;
  std::string token;
  // Whether it took wider bounds than were asked for.
  bool widened = false;
};

struct Observation {
  Sighting sighting;
  std::size_t runs = 1;
  std::size_t steered_runs = 0;
  // For a steered run, the shell command that repeats it.
  std::string command;
};

// One outcome: predicted, observed, or both.
struct TalliedOrder {
  std::optional<Prediction> prediction;
  std::optional<Observation> observation;

  [[nodiscard]] const std::string& out() const { return prediction ? prediction->out : observation->sighting.out; }
  [[nodiscard]] int exit_code() const { return prediction ? prediction->exit_code : observation->sighting.exit_code; }
};

class Tally {
 public:
  // If the script reads the time or draws random numbers, a line may match with other numbers in it.
  explicit Tally(bool numbers_may_vary) : numbers_may_vary_(numbers_may_vary) {}

  void add(Prediction prediction);
  void add(Observation observation);

  [[nodiscard]] const std::vector<Prediction>& predictions() const { return predictions_; }
  [[nodiscard]] Pattern pattern_of(const Sighting& sighting) const;
  [[nodiscard]] std::vector<Sighting> unpredicted() const;
  // The predictions in their order, then what was only observed.
  [[nodiscard]] std::vector<TalliedOrder> orders() const;

 private:
  bool numbers_may_vary_;
  std::vector<Prediction> predictions_;
  std::vector<Observation> observations_;
};

}  // namespace phaseloop::app
