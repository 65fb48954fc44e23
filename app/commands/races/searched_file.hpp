#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/expectation.hpp"
#include "app/analysis/flaky/test_report.hpp"

namespace phaseloop::app {

// One file's search, ready to report in any form.
struct SearchedFile {
  Exploration exploration;
  // Empty unless it is a test file.
  std::optional<std::vector<ReportedTest>> tests;
  std::optional<Verdict> verdict;
};

SearchedFile search_file(const js::Script& script, const HostChoice& host, const Options& options);

Finding finding_of(const SearchedFile& file);
Json file_json(const SearchedFile& file);
std::string file_report(const SearchedFile& file, const Options& options, const Terminal& terminal);
// A file that has no tests, or that goes wrong outside them, is a case of its own.
std::vector<JunitCase> junit_cases(const SearchedFile& file, const Options& options);

}  // namespace phaseloop::app
