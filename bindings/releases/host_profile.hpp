#pragma once

#include <optional>
#include <string>

#include "phases/node/profile.hpp"

namespace phaseloop::js {

using node::Switch;

// One runtime to imitate.
struct HostProfile {
  // "node10" to "node26", "chromium", "firefox" or "standard".
  std::string name;
  // Empty for a browser.
  std::optional<node::Profile> node;
};

}  // namespace phaseloop::js
