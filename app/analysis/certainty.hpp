#pragma once

// The one place that decides how sure an answer is. Whatever could hide an order is noted here, and every report,
// document and exit code asks here.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "app/cli/json.hpp"
#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"

namespace phaseloop::app {

// What --check makes of an answer, the worse the later.
enum class Finding : std::uint8_t { nothing, undecided, found };
int exit_code_of(Finding finding);

class Certainty {
 public:
  void note(Gap gap);
  // Gaps that runs of `script` have met.
  void note(std::span<const Gap> gaps, const js::Script& script);
  // What ended a search, if anything did.
  void note(Stop stop);
  void note_sampling() { sampled_ = true; }
  // The program draws random numbers, which were tried with so many seeds.
  void note_seeds(int seeds) { seeds_ = std::max(seeds_, seeds); }
  void include(const Certainty& other);

  // Only a complete answer may say "never", "always", "guaranteed", "stable" or "the same".
  [[nodiscard]] bool complete() const { return gaps_.empty(); }
  // What it comes to if nothing wrong was seen.
  [[nodiscard]] Finding without_failure() const { return complete() ? Finding::nothing : Finding::undecided; }
  // The limit that is chiefly to blame, if one is.
  [[nodiscard]] Stop stop() const { return stop_; }
  [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }

  // Each cause with its line and the way out. Empty if the answer is complete.
  [[nodiscard]] std::string in_words() const;
  [[nodiscard]] int seeds() const { return seeds_; }
  // What even a complete answer must add. Empty if there is nothing.
  [[nodiscard]] std::string proviso() const;
  // The value of `gaps`.
  [[nodiscard]] Json json() const;

 private:
  std::vector<Gap> gaps_;
  Stop stop_ = Stop::none;
  bool sampled_ = false;
  int seeds_ = 0;
};

// Whether a run shows something that the real host can do. It does not if it died of a refusal, or ended for a reason
// that has to do with the machine.
bool is_evidence(const Outcome& outcome);

}  // namespace phaseloop::app
