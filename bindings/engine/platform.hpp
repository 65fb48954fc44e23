// What the engine needs that differs between the native program and WebAssembly. Each has its own source for this.
#pragma once

#include <quickjs.h>

#include <cstddef>
#include <string>

namespace phaseloop::js {

class Realm;

// How much of the stack QuickJS may use.
struct StackRoom {
  std::size_t for_script = 0;
  std::size_t for_parser = 0;
  // Whether a script can recurse as far as it can on Node.
  bool is_enough = true;
};

const StackRoom& stack_room();

// Of the exception that has just been thrown.
void make_uncatchable(JSContext* ctx);

// These are for a release of QuickJS that is older than the native program's.
void supply_newer_built_ins(Realm& realm);
// Blanks out syntax that this release lacks and that changes nothing here. Lines and columns stay as they are.
void hide_newer_syntax(std::string& module_source);

}  // namespace phaseloop::js
