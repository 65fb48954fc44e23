#pragma once

#include <string>

#include "app/analysis/comparison/comparison.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

std::string compare_report(const Comparison& comparison, const Options& options, const Terminal& terminal);
std::string compare_markdown(const Comparison& comparison, const Options& options);

// --expect, host by host.
std::string expectation_report(const Comparison& comparison, const Options& options, const Terminal& terminal);

}  // namespace phaseloop::app
