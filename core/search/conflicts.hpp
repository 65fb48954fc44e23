#pragma once

#include <vector>

#include "core/schedule/course.hpp"

namespace phaseloop {

// For each wait: whether something else touched what it touches while it lasted, and one of the two made a change. The
// trips of any other request commute with everything.
std::vector<bool> find_conflicts(const Course& course);

}  // namespace phaseloop
