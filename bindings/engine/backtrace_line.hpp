#pragma once

#include <string>
#include <string_view>

namespace phaseloop::js {

// From a backtrace of lines like "    at f (/a.js:3:5)", the innermost "file:line" of the user's own
// code, or failing that of a package. Empty if there is neither.
std::string first_user_line(std::string_view stack);

}  // namespace phaseloop::js
