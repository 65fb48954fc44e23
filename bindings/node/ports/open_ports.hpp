#pragma once

#include <map>

#include "bindings/engine/realm.hpp"
#include "phases/node/message_port.hpp"

namespace phaseloop::js {

using ScriptPort = node::MessagePort<Value>;

// A realm's ports, which script names by number.
struct OpenPorts {
  explicit OpenPorts(Realm& /*realm*/) {}

  std::map<int, ScriptPort> by_id;
  int last_id = 0;
};

}  // namespace phaseloop::js
