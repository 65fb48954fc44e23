#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/analysis/exploration.hpp"

namespace phaseloop::app {

enum class Stability : std::uint8_t { stable, flaky, failing, skipped, undecided };
std::string_view name_of(Stability stability);

struct TestVerdict {
  std::string name;
  Stability stability = Stability::stable;
  // The bound that stopped the search of this test, if one did.
  Stop stop = Stop::none;

  // For a flaky or failing test: its failure, and the order in which that happens.
  TestResult failure;
  std::size_t failing_order = 0;
  // For a flaky one, an order in which it does not fail.
  std::size_t passing_order = 0;

  [[nodiscard]] bool fails() const { return stability == Stability::flaky || stability == Stability::failing; }
};

struct TestSearch {
  // Orders of the whole file, each of which departs from the typical one in a single test.
  Exploration file;
  std::vector<TestVerdict> tests;
};

// Nothing if the script turns out to run no test.
std::optional<TestSearch> search_tests(const js::RunRequest& request, const std::string& host, const Options& options);

// How late a schedule makes things, in all.
Millis total_delay(const Schedule& schedule);

}  // namespace phaseloop::app
