#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/flaky/diagnosis.hpp"
#include "app/analysis/junit.hpp"
#include "app/analysis/order_account.hpp"
#include "app/cli/json.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

struct ReportedTest {
  std::string file;
  TestVerdict verdict;
  // If it can fail.
  std::optional<Diagnosis> diagnosis;
};

std::vector<ReportedTest> diagnose_all(const TestSearch& search, const Options& options);

// The race, its causes and the delay that it takes.
std::vector<Fact> facts_about(const ReportedTest& test, const Exploration& file);

std::string tests_report(std::span<const ReportedTest> tests, const Exploration& file, const Options& options,
                         const Terminal& terminal);
// "1 flaky, 3 stable"
std::string tests_tally(std::span<const ReportedTest> tests);
Json tests_json(std::span<const ReportedTest> tests);
JunitCase junit_case(const ReportedTest& test);

}  // namespace phaseloop::app
