#pragma once

#include <string>
#include <string_view>

namespace phaseloop::js {

// Each a "file:line", or empty.
struct CallerLines {
  // The innermost of the user's own code.
  std::string user;
  // The innermost of a package that this has called.
  std::string package;
};

// From a backtrace of lines like "    at f (/a.js:3:5)".
CallerLines caller_lines(std::string_view stack);
// The user's line, or failing that the package's.
std::string first_user_line(std::string_view stack);

}  // namespace phaseloop::js
