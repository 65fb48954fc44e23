#pragma once

#include <string>

#include "app/cli/text.hpp"
#include "app/commands/compare/comparison.hpp"

namespace phaseloop::app {

std::string compare_report(const Comparison& comparison, const Options& options, const Terminal& terminal);
std::string compare_markdown(const Comparison& comparison, const Options& options);

// --expect, host by host.
std::string expectation_report(const Comparison& comparison, const Options& options, const Terminal& terminal);

// The reasons of a difference as one text.
std::string reasons_in_words(const Difference& difference);

}  // namespace phaseloop::app
