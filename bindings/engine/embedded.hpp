#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace phaseloop::js {

// A built-in module, compiled at build time by bindings/embed.
struct EmbeddedModule {
  // "bindings/x/y.ts" or "npm:NAME".
  std::string_view id;
  // For JS_ReadObject: a script whose value is `function (exports, require, module) {…}`.
  std::span<const std::uint8_t> bytecode;
};

// Sorted by id.
std::span<const EmbeddedModule> embedded_modules();

}  // namespace phaseloop::js
