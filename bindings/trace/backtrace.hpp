#pragma once

#include <string_view>
#include <vector>

namespace phaseloop::js {

struct BacktraceFrame {
  // Empty for an anonymous function and for a top level.
  std::string_view name;
  // Empty for a native function.
  std::string_view file;
  int line = 0;
};

// Reads the innermost frames of a QuickJS backtrace, whose lines are like "    at f (/a.js:3:5)".
std::vector<BacktraceFrame> parse_backtrace(std::string_view backtrace);

}  // namespace phaseloop::js
