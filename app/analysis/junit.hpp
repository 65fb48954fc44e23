#pragma once

// JUnit XML, which is well formed whatever the texts hold.

#include <cstdint>
#include <span>
#include <string>

namespace phaseloop::app {

struct JunitCase {
  // An error is a test that could not be run to its end.
  enum class Result : std::uint8_t { passed, failure, error, skipped };

  // Neighbours with the same one form a suite.
  std::string file;
  std::string name;
  Result result = Result::passed;
  std::string type;
  std::string message;
  std::string details;
};

std::string junit_xml(std::span<const JunitCase> cases);

}  // namespace phaseloop::app
