#pragma once

#include "core/driver/child.hpp"

namespace phaseloop {

Result<Spawned> spawn_real_child(uv_loop_t* loop, const ChildCommand& command, SocketRules rules, ExitCallback exited);

}  // namespace phaseloop
