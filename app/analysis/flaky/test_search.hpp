#pragma once

#include <optional>
#include <vector>

#include "app/analysis/flaky/verdicts.hpp"

namespace phaseloop::app {

struct TestSearch {
  // Orders of the whole file, each of which departs from the typical one in a single test.
  Exploration file;
  std::vector<TestVerdict> tests;
};

inline Millis stretch_of_tests(const Options& options) {
  constexpr Millis usual = 4000;
  return options.stretch.value_or(usual);
}

// Nothing if the script runs to an end and has declared no test by then.
std::optional<TestSearch> search_tests(const js::RunRequest& request, const HostChoice& host, const Options& options);

}  // namespace phaseloop::app
