#pragma once

#include <string>

#include "app/analysis/expectation.hpp"
#include "app/analysis/exploration.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

// Says `unknown` where the search is not sure enough for `always` or `never`.
Verdict judge(const Expectation& expectation, const Exploration& exploration);
Finding finding_of(const Verdict& verdict);
// "Sometimes: in 1 of 2 orders." and how to replay it, or where it goes wrong.
std::string verdict_report(const Expectation& expectation, const Verdict& verdict, const Exploration& exploration,
                           const Options& options, const Terminal& terminal);

}  // namespace phaseloop::app
