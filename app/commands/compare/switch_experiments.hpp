#pragma once

#include <vector>

#include "app/analysis/exploration.hpp"
#include "bindings/releases/table.hpp"

namespace phaseloop::app {

// Which of the switches in which a Node profile differs from `target` keep `order` from being one of `rivals`.
// Reruns the order with all of them set as in `target`, then takes back every one that it can do without. Empty if
// the switches bring it no closer.
std::vector<const js::SwitchRow*> deciding_switches(const js::RunRequest& request, const FoundOrder& order,
                                                    const js::HostProfile& target, const Exploration& rivals);

}  // namespace phaseloop::app
