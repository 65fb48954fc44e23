#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::app::hunt {

struct Failure {
  // Empty if the output names none.
  std::string test;
  std::string message;

  // The same for the same failure in another run.
  [[nodiscard]] std::string identity() const;
};

// The failing tests in a report by Vitest, Jest, Mocha, AVA or node:test, or in TAP.
std::vector<Failure> failing_tests(std::string_view output);

// For any other output: the lines that most likely say what went wrong, among those that a passing run lacks.
std::string unusual_lines(std::string_view output, std::string_view passing_output);

std::string without_colours(std::string_view output);

}  // namespace phaseloop::app::hunt
