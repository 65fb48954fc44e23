#pragma once

#include "core/driver/child.hpp"
#include "core/driver/virtual/virtual_stream.hpp"

namespace phaseloop {

// A real child process on the virtual clock. It is looked at in whole slices of real time, and what it did in a slice
// arrives through the chooser, so that a run replays unless the child itself behaves differently.
Result<Spawned> spawn_virtual_child(VirtualDriver& driver, StreamNetwork& network, const ChildCommand& command,
                                    ExitCallback exited);

// Above every real process id, so that signalling it reaches no process.
inline constexpr int virtual_child_id = 4194304;

// How long a slice lasts. A child that ends within one is taken to need no more than starting does.
inline constexpr Millis child_slice = 250;

}  // namespace phaseloop
