#pragma once

#include <string>
#include <string_view>

#include "app/cli/json.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {

struct Feedback {
  bool right = false;
  std::string text;
};

// Judges a typed prediction against a `TracedRaces`. Any possible order is right; an empty prediction gives up.
Feedback feedback_on(std::string_view prediction, const Json& races, const Terminal& terminal);

}  // namespace phaseloop::app
