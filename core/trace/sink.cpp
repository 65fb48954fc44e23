#include "core/trace/sink.hpp"

#include <array>
#include <cstddef>

namespace phaseloop {
namespace {

constexpr auto step_kinds = std::to_array<StepKindText>({
    {StepKind::script, "script", "the script", ""},
    {StepKind::tick, "nextTick", "nextTick", "ticks"},
    {StepKind::job, "microtask", "promise job", "microtasks"},
    {StepKind::rejections, "rejections", "rejection report", ""},
    {StepKind::uncaught, "uncaught", "uncaught error", ""},
    {StepKind::observer, "onPhase", "onPhase", ""},
    {StepKind::timeout, "timeout", "setTimeout", "timers"},
    {StepKind::interval, "interval", "setInterval", "timers"},
    {StepKind::immediate, "immediate", "setImmediate", "check"},
    {StepKind::io, "io", "I/O", "poll"},
    {StepKind::message, "message", "message", "poll"},
    {StepKind::close, "close", "close", "close"},
    {StepKind::before_exit, "beforeExit", "beforeExit", ""},
    {StepKind::exit, "exit", "exit", ""},
    {StepKind::task, "task", "task", "task:dom"},
    {StepKind::input, "input", "input", "task:input"},
    {StepKind::frame, "frame", "requestAnimationFrame", "frame"},
    {StepKind::render, "render", "rendering step", "frame"},
    {StepKind::paint, "paint", "paint", "frame"},
    {StepKind::idle, "idle", "requestIdleCallback", "idle"},
});

consteval bool step_kinds_are_in_order() {
  std::size_t index = 0;
  for (const StepKindText& text : step_kinds) {
    if (text.kind != static_cast<StepKind>(index++)) return false;
  }
  return index == static_cast<std::size_t>(StepKind::count);
}
static_assert(step_kinds_are_in_order());

}  // namespace

const StepKindText& describe(StepKind kind) { return step_kinds.at(static_cast<std::size_t>(kind)); }

std::string_view name_of(Phase phase) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"main", "timers", "pending", "idle", "prepare", "poll", "check", "close", "exit", "task", "render"});
  return names.at(static_cast<std::size_t>(phase));
}

std::string_view name_of(StepKind kind) { return describe(kind).name; }

}  // namespace phaseloop
