#include <algorithm>
#include <ranges>

#include "app/analysis/flaky/test_report.hpp"

namespace phaseloop::app {
namespace {

// XML 1.0 cannot hold control characters at all, so they are spelled out.
std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split_lines(text)) {
    if (!escaped.empty()) escaped += "&#10;";
    for (const char character : escape_controls(line)) {
      const bool is_markup = std::string_view("&<>\"").contains(character);
      escaped += is_markup ? "&#" + std::to_string(static_cast<int>(character)) + ";" : std::string(1, character);
    }
  }
  return escaped;
}

std::string junit_case(const ReportedTest& test) {
  const TestVerdict& verdict = test.verdict;
  std::string inside;
  if (test.diagnosis) {
    std::string details = verdict.failure.message + "\nAt: " + test.diagnosis->line;
    if (!test.diagnosis->racing.empty()) details += "\nRace: " + list_in_words(test.diagnosis->racing);
    for (const std::string& cause : test.diagnosis->causes) details += "\nCause: " + cause;
    inside = "<failure type=\"" + std::string(name_of(verdict.stability)) + "\" message=\"" +
             xml_text(verdict.failure.message) + "\">" + xml_text(details + "\nReplay: " + test.diagnosis->replay) +
             "</failure>";
  } else if (verdict.stability == Stability::skipped) {
    inside = "<skipped/>";
  } else if (verdict.stop != Stop::none) {
    inside = "<system-out>No failure was found, but the search was stopped by " + xml_text(name_of(verdict.stop)) +
             ".</system-out>";
  }
  return "    <testcase classname=\"" + xml_text(test.file) + "\" name=\"" + xml_text(verdict.name) + "\">" + inside +
         "</testcase>\n";
}

std::string junit_counts(std::span<const ReportedTest> tests) {
  const auto failures = std::ranges::count_if(tests, [](const ReportedTest& test) { return test.verdict.fails(); });
  const auto skipped =
      std::ranges::count(tests, Stability::skipped, [](const ReportedTest& test) { return test.verdict.stability; });
  return " tests=\"" + std::to_string(tests.size()) + "\" failures=\"" + std::to_string(failures) + "\" skipped=\"" +
         std::to_string(skipped) + "\"";
}

}  // namespace

std::string junit_xml(std::span<const ReportedTest> tests) {
  std::string xml =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"phaseloop\"" + junit_counts(tests) + ">\n";
  const auto same_file = [](const ReportedTest& first, const ReportedTest& second) {
    return first.file == second.file;
  };
  for (const auto suite : std::views::chunk_by(tests, same_file)) {
    xml += "  <testsuite name=\"" + xml_text(suite.front().file) + "\"" + junit_counts(suite) + ">\n";
    for (const ReportedTest& test : suite) xml += junit_case(test);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace phaseloop::app
