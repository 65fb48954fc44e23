#include "bindings/engine/platform.hpp"
#include "wasm/port/host_call.hpp"

namespace phaseloop::js {

const StackRoom& stack_room() {
  static const StackRoom room = [] {
    const std::size_t bytes = wasm::as_integer(wasm::ask_host("machine.stack").front());
    return StackRoom{.for_script = bytes, .for_parser = bytes};
  }();
  return room;
}

void make_uncatchable(JSContext* ctx) {
  const JSValue error = JS_GetException(ctx);
  JS_SetUncatchableError(ctx, error, 1);
  JS_Throw(ctx, error);
}
void supply_newer_built_ins(Realm& /*realm*/) {}

std::string lacked_syntax(std::string_view /*message*/, std::string_view /*source*/) { return {}; }

}  // namespace phaseloop::js
