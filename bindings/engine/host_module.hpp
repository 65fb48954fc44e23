#pragma once

#include <cstddef>

#include "bindings/engine/native.hpp"

namespace phaseloop::js {

// Throws Node's ERR_INVALID_ARG_TYPE, a TypeError, unless that argument is a function.
void require_function(const Call& call, std::size_t index);

Value queue_microtask(Call& call);

// The global console, the same on every host.
Value new_console(Realm& realm);

}  // namespace phaseloop::js
