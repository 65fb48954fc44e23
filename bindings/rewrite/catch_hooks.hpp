#pragma once

// QuickJS has no hook for the errors that it throws, so each catch clause is made to show us its error first.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::js {

// The global function that a clause calls. It returns its argument.
inline constexpr const char* catch_hook_name = "__phaseloopCaught";
// The one that the arguments of `eval` and `Function` go through. It returns them, with hooks in each string.
inline constexpr const char* source_hook_name = "__phaseloopSources";

// Text without line ends, to be inserted at a byte of the source.
struct CatchHook {
  std::size_t offset;
  std::string text;
};

// In the order of their offsets.
std::vector<CatchHook> find_catch_hooks(std::string_view source);
std::string with_catch_hooks(std::string_view source, std::span<const CatchHook> hooks);
// Takes any stretch of a source with hooks, such as the text of a function.
std::string without_catch_hooks(std::string_view text);

// Where a column of a line with its hooks is without them. `line` is a part of `source`, which has none. Columns count
// code points from 1, as the engine's do.
std::size_t column_without_hooks(std::string_view source, std::span<const CatchHook> hooks, std::string_view line,
                                 std::size_t column);

}  // namespace phaseloop::js
