#pragma once

#include <span>
#include <utility>

#include "bindings/engine/stored_callback.hpp"

namespace phaseloop::js {

// In a browser the async context is what `scheduler.yield` inherits. It follows promises, and ends at a task.
inline StoredCallback callback_for_another_task(Realm& realm, JSValueConst function,
                                                std::span<JSValueConst> arguments = {}) {
  Value context = std::exchange(realm.async_context(), {});
  StoredCallback callback(realm, function, arguments);
  realm.async_context() = std::move(context);
  return callback;
}

}  // namespace phaseloop::js
