// What the engine needs that differs between the native program and WebAssembly. Each has its own source for this.
#pragma once

#include <quickjs.h>

#include <cstddef>
#include <string>
#include <string_view>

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

// These two are for a release of QuickJS that is older than the native program's.
void supply_newer_built_ins(Realm& realm);
// Names the syntax that this release lacks, if that is what its message is about. Otherwise it is empty.
std::string lacked_syntax(std::string_view message, std::string_view source);

}  // namespace phaseloop::js
