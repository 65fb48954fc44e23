#pragma once

#include <string>
#include <vector>

#include "app/analysis/flaky/test_search.hpp"

namespace phaseloop::app {

// Why a test fails, in the user's terms.
struct Diagnosis {
  // "file:line" of the assertion.
  std::string line;
  // The callback that runs first when it fails, and the one that does when it passes. Empty if unknown.
  std::vector<std::string> racing;
  std::vector<std::string> causes;
  Millis delay = 0;
  std::string token;
  std::string replay;
};

// For a test that fails(). Runs the file again, in this process.
Diagnosis diagnose(const TestVerdict& test, const Exploration& file, const Options& options);

}  // namespace phaseloop::app
