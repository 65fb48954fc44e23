#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "core/loop/outcome.hpp"

namespace phaseloop::js {

// What the test runners report during one run. Each test is a section of the run.
class TestLog {
 public:
  void begin_section(Millis now) {
    ++section_;
    section_began_ = now;
  }
  [[nodiscard]] std::uint32_t section() const { return section_; }

  void declare(std::string name) { waiting_.push_back(std::move(name)); }
  void begin(std::string name) {
    take_from(waiting_, name);
    running_.push_back(std::move(name));
  }
  [[nodiscard]] bool is_in_test() const { return !running_.empty(); }

  void record(TestResult result, Millis now) {
    if (!take_from(running_, result.name)) take_from(waiting_, result.name);
    result.section = section_;
    result.took = now - section_began_;
    results_.push_back(std::move(result));
  }

  // For a test that an error fails after its result was recorded.
  void overturn(TestResult failure) {
    const auto latest_first = results_ | std::views::reverse;
    const auto result = std::ranges::find(latest_first, failure.name, &TestResult::name);
    if (result == latest_first.end()) return;
    failure.section = result->section;
    failure.took = result->took;
    *result = std::move(failure);
  }

  // With the tests that never came to a result.
  std::vector<TestResult> take_results() {
    for (std::string& name : running_)
      results_.push_back({.name = std::move(name), .status = TestStatus::cut_off, .section = section_});
    for (std::string& name : waiting_)
      results_.push_back({.name = std::move(name), .status = TestStatus::not_reached, .section = section_});
    return std::move(results_);
  }

 private:
  static bool take_from(std::deque<std::string>& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return false;
    names.erase(found);
    return true;
  }

  std::uint32_t section_ = 0;
  Millis section_began_ = 0;
  std::deque<std::string> waiting_;
  std::deque<std::string> running_;
  std::vector<TestResult> results_;
};

}  // namespace phaseloop::js
