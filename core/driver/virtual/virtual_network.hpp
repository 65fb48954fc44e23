#pragma once

#include <memory>

#include "core/driver/virtual/virtual_driver.hpp"

namespace phaseloop {

std::unique_ptr<Network> open_virtual_network(VirtualDriver& driver, SocketPhases& phases, SocketRules rules);

}  // namespace phaseloop
