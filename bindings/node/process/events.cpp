// The two things that reach a process from outside, both in the poll phase: standard input and signals.

#include <array>
#include <utility>

#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

Process& process_of(const Call& call) { return call.host().driver().process(); }

// Such an event is a step that nothing queued beforehand.
void run_event(StoredCallback& callback, std::string_view label, const auto& argument) {
  NodeHost& host = NodeHost::of(callback.realm());
  host.loop().run_callback(StepKind::io, host.monitor().queue(StepKind::io, label),
                           [&] { return call_with_result(callback, argument); });
}

Value input_kind(Call& call) {
  static constexpr std::array names{"none", "file", "stream"};
  return call.realm().string(names.at(std::to_underlying(process_of(call).input())));
}

Value read_input(Call& call) {
  Process::InputReader reader;
  if (call.has(0)) {
    reader = [callback = StoredCallback(call.realm(), call[0])](std::string_view bytes) mutable {
      run_event(callback, "process.stdin", Bytes{std::string(bytes)});
    };
  }
  process_of(call).await_input(std::move(reader));
  return {};
}

Value watch_signal(Call& call) {
  const int number = int_argument(call, 0);
  Action arrived;
  if (call.has(1)) {
    arrived = [&realm = call.realm(), listener = call.value(1), number] {
      // A signal comes with no async context.
      StoredCallback callback(realm, listener.get());
      run_event(callback, "signal", number);
    };
  }
  process_of(call).watch_signal(number, std::move(arrived));
  return {};
}

Value send_signal(Call& call) {
  static constexpr std::array names{"sent", "unheard", "out of reach"};
  const auto delivery = process_of(call).send_signal(int_argument(call, 0), int_argument(call, 1));
  return delivery ? call.realm().string(names.at(std::to_underlying(*delivery))) : Value::number(delivery.error());
}

const NativeModule process_events_module("native:process_events", [](Realm& /*realm*/, const Value& exports) {
  define<input_kind>(exports, "inputKind");
  define<read_input>(exports, "readInput");
  define<watch_signal>(exports, "watchSignal");
  define<send_signal>(exports, "sendSignal");
});

}  // namespace
}  // namespace phaseloop::js
