#include <sys/resource.h>

#include <algorithm>

#include "bindings/engine/platform.hpp"

namespace phaseloop::js {
namespace {

// QuickJS keeps its frames on the native stack, and needs this much to go as deep as Node does.
constexpr rlim_t script_stack = rlim_t{24} << 20U;
constexpr std::size_t parser_stack = std::size_t{3} << 20U;
constexpr rlim_t native_stack_margin = rlim_t{4} << 20U;

// The main thread's stack grows on demand up to its limit, which a process may raise as it runs.
std::size_t grow_stack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, std::max(limit.rlim_cur, script_stack + native_stack_margin));
  setrlimit(RLIMIT_STACK, &limit);
  return std::min(script_stack, limit.rlim_cur - std::min(native_stack_margin, limit.rlim_cur / 2));
}

}  // namespace

const StackRoom& stack_room() {
  static const StackRoom room{.for_script = grow_stack(), .for_parser = parser_stack};
  return room;
}

void make_uncatchable(JSContext* ctx) { JS_SetUncatchableException(ctx, 1); }

void supply_newer_built_ins(Realm& /*realm*/) {}

void hide_newer_syntax(std::string& /*module_source*/) {}

}  // namespace phaseloop::js
