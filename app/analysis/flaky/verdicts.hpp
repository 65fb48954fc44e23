#pragma once

// From the orders of a test file to a verdict on each test.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/analysis/exploration.hpp"
#include "app/analysis/flaky/test_files.hpp"

namespace phaseloop::app {

enum class Stability : std::uint8_t { stable, flaky, failing, skipped, undecided, unsupported };
std::string_view name_of(Stability stability);

struct TestVerdict {
  std::string name;
  Stability stability = Stability::stable;
  Certainty certainty;
  // How it ended in the typical order.
  TestStatus typical = TestStatus::passed;

  // For a flaky or failing test: its failure, and the order in which that happens.
  TestResult failure;
  std::size_t failing_order = 0;
  // For a flaky one, an order in which it does not fail.
  std::size_t passing_order = 0;

  [[nodiscard]] bool fails() const { return stability == Stability::flaky || stability == Stability::failing; }
  [[nodiscard]] bool never_ended() const {
    return typical == TestStatus::cut_off || typical == TestStatus::not_reached;
  }
};

// A test's name, and which of the tests of that name it is.
using TestKey = std::pair<std::string, std::size_t>;
using ResultsByTest = std::map<TestKey, const TestResult*>;
ResultsByTest results_by_test(const Outcome& outcome);
bool fails_in(const ResultsByTest& results, const TestKey& test);
// Whether a time limit was extended to make up for added delay. Such a run does not show that a test which usually
// fails can pass.
bool had_extra_time(const Outcome& outcome);

// What the search of a file's sections came up against.
struct SectionGaps {
  // The sections whose search is not complete, with the reason.
  std::map<std::uint32_t, Stop> unfinished;
  std::vector<Gap> met;
};

std::vector<TestVerdict> judge_tests(const Exploration& file, const SectionGaps& gaps, const NameFilter& filter);

}  // namespace phaseloop::app
