#pragma once

#include <string>
#include <vector>

#include "app/cli/options.hpp"
#include "app/cli/text.hpp"
#include "app/commands/verify/tally.hpp"

namespace phaseloop::app {

struct Verification {
  js::Script script;
  std::string host;
  std::string runtime;
  // Empty if steering was used.
  std::string why_not_steered;
  // Why the search may have missed orders, or empty.
  std::string incompleteness;
  // What the typical virtual run wrote to standard error, which names any API that the model lacks.
  std::string model_errors;
  std::vector<TalliedOrder> orders;

  [[nodiscard]] bool has_unpredicted_order() const;
};

std::string verification_json(const Verification& verification);
std::string verification_report(const Verification& verification, const Options& options, const Terminal& terminal);
// For --schedule, whose order is the only one.
std::string reproduction_report(const Verification& verification, const Terminal& terminal);

}  // namespace phaseloop::app
