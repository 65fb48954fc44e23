#pragma once

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// Has the engine ask graph.ts for each ES module that it links.
void install_linker(const Realm& realm);

}  // namespace phaseloop::js
