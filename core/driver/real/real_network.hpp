#pragma once

#include <memory>

#include "core/driver/driver.hpp"

namespace phaseloop {

std::unique_ptr<Network> open_real_network(Driver& driver, SocketPhases& phases, SocketRules rules);

}  // namespace phaseloop
