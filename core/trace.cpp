#include "core/trace.hpp"

#include <array>
#include <cstddef>

namespace phaseloop {

std::string_view name_of(Phase phase) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"main", "timers", "pending", "idle", "prepare", "poll", "check", "close", "exit", "task", "render"});
  return names.at(static_cast<std::size_t>(phase));
}

std::string_view name_of(StepKind kind) {
  static constexpr auto names =
      std::to_array<std::string_view>({"script", "nextTick", "microtask", "rejections", "uncaughtException", "timeout",
                                       "interval", "immediate", "io", "message", "close", "beforeExit", "exit"});
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace phaseloop
