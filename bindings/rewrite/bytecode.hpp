#pragma once

#include <expected>
#include <string>
#include <vector>

namespace phaseloop::js {

struct Bytecode {
  // For JS_ReadObject.
  std::string bytes;
  // The specifiers that a module imports, in order.
  std::vector<std::string> requests;
};

struct SyntaxFault {
  std::string message;
  int line = 1;
  int column = 1;
};

// Compiles outside any realm, so that the result serves them all.
std::expected<Bytecode, SyntaxFault> compile_to_bytecode(const std::string& text, const std::string& name,
                                                         bool is_module);

}  // namespace phaseloop::js
