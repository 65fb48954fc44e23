#include "core/driver/real/real_process.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <utility>

namespace phaseloop {

Process::Usage RealProcess::usage(const std::function<std::size_t()>& measure_heap) {
  std::size_t resident = 0;
  uv_resident_set_memory(&resident);
  uv_rusage_t times{};
  uv_getrusage(&times);
  const auto in_nanos = [](uv_timeval_t time) {
    return (time.tv_sec * 1000 * millisecond) + (time.tv_usec * microsecond);
  };
  return {.resident_bytes = resident,
          .heap_bytes = measure_heap(),
          .user_time = in_nanos(times.ru_utime),
          .system_time = in_nanos(times.ru_stime)};
}

Process::Input RealProcess::input() const {
  const uv_handle_type type = uv_guess_handle(STDIN_FILENO);
  return type == UV_FILE || type == UV_UNKNOWN_HANDLE ? Input::file : Input::stream;
}

// One read at a time, made once the pipe or terminal has something, so that it cannot block.
void RealProcess::await_input(InputReader reader) {
  reader_ = std::move(reader);
  if (!reader_) {
    if (input_handle_) uv_poll_stop(input_handle_.get());
    return;
  }
  if (!input_handle_) {
    // libuv makes the descriptor non-blocking, which a terminal would pass on to standard output and to the shell.
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    input_handle_ = open_handle(uv_poll_init, loop_, this, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
  }
  uv_poll_start(input_handle_.get(), UV_READABLE, [](uv_poll_t* handle, int /*status*/, int /*events*/) noexcept {
    static_cast<RealProcess*>(handle->data)->read_input();
  });
}

void RealProcess::read_input() {
  InputReader reader = std::move(reader_);
  await_input(nullptr);
  std::string bytes(std::size_t{64} << 10U, '\0');
  bytes.resize(static_cast<std::size_t>(std::max(::read(STDIN_FILENO, bytes.data(), bytes.size()), ssize_t{0})));
  reader(bytes);
}

void RealProcess::watch_signal(int number, Action arrived) {
  Watch& watch = watches_[number];
  if (!watch.handle) watch.handle = open_handle(uv_signal_init, loop_, &watch);
  uv_unref(as_uv_handle(watch.handle.get()));
  if (!arrived) {
    uv_signal_stop(watch.handle.get());
    watch.arrived.reset();
    return;
  }
  watch.arrived = std::make_shared<Action>(std::move(arrived));
  const auto deliver = [](uv_signal_t* handle, int /*number*/) noexcept {
    // A copy, since the listener may remove itself.
    if (const std::shared_ptr<Action> action = static_cast<Watch*>(handle->data)->arrived) (*action)();
  };
  check_uv(uv_signal_start(watch.handle.get(), deliver, number), "cannot listen for this signal");
}

Result<Process::Delivery> RealProcess::send_signal(int process, int number) {
  if (const Status status = uv_kill(process, number); status < 0) return std::unexpected(status);
  return Delivery::sent;
}

void RealProcess::drop_work() {
  await_input(nullptr);
  watches_.clear();
}

}  // namespace phaseloop
