#pragma once

#include <memory>
#include <vector>

#include "core/driver/child.hpp"
#include "core/driver/virtual/virtual_stream.hpp"

namespace phaseloop {

class ChildRelay;
// A loop's children, oldest first.
using VirtualChildren = std::vector<std::weak_ptr<ChildRelay>>;

// A real child process on the virtual clock. It is looked at in whole slices of real time, and what it did in a slice
// arrives through the chooser, so that a run replays unless the child itself behaves differently.
Result<Spawned> spawn_virtual_child(VirtualDriver& driver, StreamNetwork& network, VirtualChildren& children,
                                    const ChildCommand& command, ExitCallback exited);

Result<FinishedChild> run_virtual_child(VirtualDriver& driver, const AwaitedCommand& awaited);

}  // namespace phaseloop
