// native:threads
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "bindings/node/io_callback.hpp"
#include "bindings/node/workers/thread_group.hpp"

namespace phaseloop::js {
namespace {

// Shared memory stays with the realm that made it, for the rest of the run.
struct LentMemory {
  explicit LentMemory(Realm& /*realm*/) {}
  std::vector<Value> buffers;
};

ScriptThread& this_thread(const Call& call) { return ThreadGroup::thread_of(call.realm()); }
ThreadGroup& thread_group(const Call& call) { return this_thread(call).group(); }

ThreadGroup::Address end_argument(const Call& call) { return static_cast<ThreadGroup::Address>(call.integer(0)); }

std::vector<ThreadGroup::Address> ends_in(const Value& array) {
  std::vector<ThreadGroup::Address> ends(static_cast<std::size_t>(array["length"].to_number()));
  std::uint32_t index = 0;
  for (ThreadGroup::Address& end : ends) end = static_cast<ThreadGroup::Address>(array.at(index++).to_number());
  return ends;
}

// A lone surrogate must arrive as it was.
std::string exact_text(const Call& call, std::size_t index) { return std::string(Utf8(call.ctx, call[index]).view()); }

Value start_worker(Call& call) {
  const ScriptThread& worker = thread_group(call).start_worker(this_thread(call), exact_text(call, 0),
                                                               ends_in(call.value(1)), int_argument(call, 2));
  return Value::number(worker.id());
}

Value terminate_worker(Call& call) {
  thread_group(call).worker(static_cast<std::uint32_t>(call.integer(0))).terminate();
  return {};
}

Value run_worker_entry(Call& call) {
  this_thread(call).run_entry(call.string(0), call.string(1), call.boolean(2) ? InputType::module : InputType::detect);
  return {};
}

Value open_thread_channel(Call& call) { return Value::number(thread_group(call).open_channel(call.boolean(0))); }

Value bind_end(Call& call) {
  thread_group(call).bind(end_argument(call), this_thread(call), int_argument(call, 1));
  return {};
}

Value send_from_end(Call& call) {
  thread_group(call).send(end_argument(call),
                          {.from = &this_thread(call),
                           .sent = call.host().clock().present(),
                           .text = call.has(1) ? std::optional(exact_text(call, 1)) : std::nullopt,
                           .label = call.string(2)},
                          ends_in(call.value(3)));
  return {};
}

Value note_watchful(Call& call) {
  this_thread(call).note_watchful();
  return {};
}

Value charge_worker_log(Call& call) {
  call.host().clock().charge(Cost::log);
  return {};
}

Value charge_first_flush(Call& call) {
  constexpr Nanos compiling_its_code = 400 * microsecond;
  call.host().clock().charge_runtime(compiling_its_code);
  return {};
}

Value share_memory(Call& call) {
  std::size_t size = 0;
  auto* bytes = reinterpret_cast<char*>(JS_GetArrayBuffer(call.ctx, &size, call[0]));
  if (bytes == nullptr) throw Thrown{};
  bool is_new = false;
  const std::size_t number = thread_group(call).share({bytes, size}, is_new);
  this_thread(call).note_watchful();
  if (is_new) {
    call.realm().state<LentMemory>().buffers.push_back(call.value(0));
    this_thread(call).keep_realm();
  }
  return Value::number(static_cast<double>(number));
}

Value shared_memory(Call& call) {
  const std::span<char> memory = thread_group(call).shared(static_cast<std::size_t>(call.integer(0)));
  this_thread(call).note_watchful();
  return Value::adopt(call.ctx, JS_NewArrayBuffer(call.ctx, reinterpret_cast<std::uint8_t*>(memory.data()),
                                                  memory.size(), nullptr, nullptr, 1));
}

Value wait_on_cell(Call& call) {
  static constexpr std::array names{"ok", "timed-out", "stuck"};
  constexpr double longest = 1e12;
  const double timeout = call.number(1);
  const auto result = thread_group(call).wait(
      this_thread(call), call.bytes(0).data(),
      timeout < longest ? std::optional(static_cast<Nanos>(timeout * millisecond)) : std::nullopt);
  if (call.realm().is_stopped() || thread_group(call).main().monitor().stopped()) {
    call.host().monitor().stop(Stop::exited);
    call.realm().unwind();
  }
  return call.realm().string(names.at(std::to_underlying(result)));
}

Value notify_cell(Call& call) {
  const std::size_t woken = thread_group(call).notify(this_thread(call), call.bytes(0).data(), call.number(1));
  return Value::number(static_cast<double>(woken));
}

const NativeModule threads_module("native:threads", [](Realm& realm, const Value& exports) {
  exports.set("threadId", Value::number(ThreadGroup::thread_of(realm).id()));
  define<start_worker>(exports, "start");
  define<terminate_worker>(exports, "terminate");
  define<run_worker_entry>(exports, "runEntry");
  define<open_thread_channel>(exports, "openChannel");
  define<bind_end>(exports, "bind");
  define<send_from_end>(exports, "send");
  define<note_watchful>(exports, "noteWatchful");
  define<charge_worker_log>(exports, "chargeLog");
  define<charge_first_flush>(exports, "chargeFirstFlush");
  define<share_memory>(exports, "share");
  define<shared_memory>(exports, "shared");
  define<wait_on_cell>(exports, "wait");
  define<notify_cell>(exports, "notify");
});

}  // namespace
}  // namespace phaseloop::js
