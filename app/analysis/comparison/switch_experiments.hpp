#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "app/analysis/exploration.hpp"
#include "bindings/releases/table.hpp"

namespace phaseloop::app {

// How near an outcome comes to what the other host prints.
using Closeness = std::function<std::size_t(const Outcome&)>;

// Which of the switches in which a Node profile differs from `target` keep `order` from the other host's. Reruns the
// order with all of them set as in `target`, then takes back every one that it can do without. Empty if the switches
// bring it no closer.
std::vector<const js::SwitchRow*> deciding_switches(const js::RunRequest& request, const FoundOrder& order,
                                                    const js::HostProfile& target, const Closeness& closeness);

}  // namespace phaseloop::app
