// native:ports
#include "bindings/node/io_callback.hpp"
#include "bindings/node/ports/open_ports.hpp"

namespace phaseloop::js {
namespace {

ScriptPort& port_argument(const Call& call) { return call.realm().state<OpenPorts>().by_id.at(int_argument(call, 0)); }

Value open_port(Call& call) {
  auto& ports = call.realm().state<OpenPorts>();
  auto receive = [receiver = StoredCallback(call.realm(), call[0])](const std::optional<Value>& message) mutable {
    JSValue argument = message ? message->get() : JS_UNDEFINED;
    return receiver.call_with({&argument, 1});
  };
  ports.by_id.try_emplace(++ports.last_id, NodeHost::of(call).loop(), std::move(receive));
  return Value::number(ports.last_id);
}

Value post_to_port(Call& call) {
  if (call.has(2)) {
    port_argument(call).post(call.value(1), call.host().monitor().queue(StepKind::message, call.string(2)));
  } else {
    port_argument(call).post(call.has(1) ? std::optional(call.value(1)) : std::nullopt);
  }
  return {};
}

Value take_from_port(Call& call) { return port_argument(call).take().value_or(Value()); }

Value set_port_started(Call& call) {
  port_argument(call).set_started(call.boolean(1));
  return {};
}

Value set_port_referenced(Call& call) {
  port_argument(call).set_referenced(call.boolean(1));
  return {};
}

Value close_port(Call& call) {
  port_argument(call).close([&ports = call.realm().state<OpenPorts>(), id = int_argument(call, 0),
                             closed = IoCallback(call, 1, "port.close", StepKind::close)]() mutable {
    ports.by_id.erase(id);
    closed(0);
  });
  return {};
}

const NativeModule ports_module("native:ports", [](Realm& /*realm*/, const Value& exports) {
  define<open_port>(exports, "open");
  define<post_to_port>(exports, "post");
  define<take_from_port>(exports, "take");
  define<set_port_started>(exports, "setStarted");
  define<set_port_referenced>(exports, "setReferenced");
  define<close_port>(exports, "close");
});

}  // namespace
}  // namespace phaseloop::js
