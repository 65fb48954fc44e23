#pragma once

namespace phaseloop::js {

class Realm;

// The two globals that catch_hooks.hpp names. Every realm needs them, since the embedded modules have hooks too.
void install_hook_functions(const Realm& realm);

}  // namespace phaseloop::js
