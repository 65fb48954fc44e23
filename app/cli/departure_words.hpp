#pragma once

#include <string>

#include "core/schedule/schedule.hpp"

namespace phaseloop::app {

// "first", "22nd"
std::string ordinal_in_words(std::uint32_t ordinal);

// "the first timers phase"
std::string name_point(Point point);

}  // namespace phaseloop::app
