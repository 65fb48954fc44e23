#pragma once

#include "core/driver/child.hpp"

namespace phaseloop {

// A ChildStarter. The child gets a libuv loop of its own.
Result<std::unique_ptr<CapturedChild>> start_captured_child(const ChildCommand& command);

}  // namespace phaseloop
