// The two things that reach a process from outside, both in the poll phase: standard input and signals.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

// Real clock only. One read at a time, made once the pipe or terminal has something, so that it cannot block.
class StandardInput {
 public:
  explicit StandardInput(Realm& realm) : host_(NodeHost::of(realm)) {
    // libuv makes the descriptor non-blocking, which a terminal would pass on to standard output and to the shell.
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    handle_ = open_handle(uv_poll_init, host_.driver().uv(), this, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
  }

  void read(StoredCallback callback) {
    reader_.emplace(std::move(callback));
    uv_poll_start(handle_.get(), UV_READABLE, [](uv_poll_t* handle, int /*status*/, int /*events*/) {
      static_cast<StandardInput*>(handle->data)->deliver();
    });
  }

  void stop() {
    uv_poll_stop(handle_.get());
    reader_.reset();
  }

 private:
  void deliver() {
    if (!reader_) return;
    StoredCallback reader = std::move(*reader_);
    stop();
    std::vector<char> bytes(std::size_t{64} << 10U);
    bytes.resize(static_cast<std::size_t>(std::max(::read(STDIN_FILENO, bytes.data(), bytes.size()), ssize_t{0})));
    host_.loop().run_callback(StepKind::io, host_.monitor().queue(StepKind::io, "process.stdin"), [&] {
      Realm& realm = host_.realm();
      return realm.attempt([&] {
        Value::retain(realm.context(), reader.function()).call({Value::bytes(realm.context(), bytes).get()});
      });
    });
  }

  NodeHost& host_;
  OwnedHandle<uv_poll_t> handle_;
  std::optional<StoredCallback> reader_;
};

// A signal's listener does not keep the loop alive. On the virtual clock only the script's own signals arrive.
class Signals {
 public:
  explicit Signals(Realm& realm) : host_(NodeHost::of(realm)) {}

  void watch(int number, StoredCallback callback) {
    Watch& watch = watches_[number];
    watch.callback.emplace(std::move(callback));
    if (host_.is_virtual()) return;
    if (!watch.handle) watch.handle = open_handle(uv_signal_init, host_.driver().uv(), this);
    uv_unref(as_uv_handle(watch.handle.get()));
    const auto arrived = [](uv_signal_t* handle, int which) { static_cast<Signals*>(handle->data)->deliver(which); };
    check_uv(uv_signal_start(watch.handle.get(), arrived, number), "cannot listen for this signal");
  }

  void unwatch(int number) {
    Watch& watch = watches_[number];
    watch.callback.reset();
    if (watch.handle) uv_signal_stop(watch.handle.get());
  }

  void raise_virtually(int number) {
    if (!wakeup_) {
      wakeup_ = host_.driver().open_wakeup([this] {
        for (const int raised : std::exchange(raised_, {})) deliver(raised);
      });
      wakeup_->set_referenced(false);
    }
    raised_.push_back(number);
    wakeup_->signal();
  }

 private:
  struct Watch {
    OwnedHandle<uv_signal_t> handle;
    std::optional<StoredCallback> callback;
  };

  void deliver(int number) {
    const std::optional<StoredCallback>& watcher = watches_[number].callback;
    if (!watcher) return;
    // A copy, since the listener may remove itself.
    StoredCallback callback(host_.realm(), watcher->function());
    host_.loop().run_callback(StepKind::io, host_.monitor().queue(StepKind::io, "signal"),
                              [&] { return callback.call(); });
  }

  NodeHost& host_;
  std::map<int, Watch> watches_;
  std::vector<int> raised_;
  std::unique_ptr<Wakeup> wakeup_;
};

Value input_can_be_polled(Call& /*call*/) {
  const uv_handle_type type = uv_guess_handle(STDIN_FILENO);
  return Value::boolean(type != UV_FILE && type != UV_UNKNOWN_HANDLE);
}

Value read_input(Call& call) {
  auto& input = call.realm().state<StandardInput>();
  call.has(0) ? input.read({call.realm(), call[0]}) : input.stop();
  return {};
}

Value watch_signal(Call& call) {
  auto& signals = call.realm().state<Signals>();
  const int number = static_cast<int>(call.integer(0));
  call.has(1) ? signals.watch(number, {call.realm(), call[1]}) : signals.unwatch(number);
  return {};
}

Value send_signal(Call& call) {
  const int number = static_cast<int>(call.integer(1));
  if (!call.host().is_virtual()) return Value::number(uv_kill(static_cast<int>(call.integer(0)), number));
  call.realm().state<Signals>().raise_virtually(number);
  return Value::number(0);
}

const NativeModule process_events_module("native:process_events", [](Realm& /*realm*/, const Value& exports) {
  define<input_can_be_polled>(exports, "inputCanBePolled");
  define<read_input>(exports, "readInput");
  define<watch_signal>(exports, "watchSignal");
  define<send_signal>(exports, "sendSignal");
});

}  // namespace
}  // namespace phaseloop::js
