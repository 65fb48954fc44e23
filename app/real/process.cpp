#include "app/real/process.hpp"

#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <utility>

namespace phaseloop::app {
namespace {

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> all = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    if (std::ranges::none_of(settings, [&](const std::string& own) { return own.starts_with(name); })) {
      all.emplace_back(inherited);
    }
  }
  return all;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// One child, usually at the head of a process group of its own, and the loop that watches it.
class WatchedProcess {
 public:
  explicit WatchedProcess(const OutputWatcher& watcher) : watcher_(watcher) {
    if (const int error = uv_loop_init(&loop_)) throw RealRunError(uv_strerror(error));
    loop_.data = this;
  }
  WatchedProcess(const WatchedProcess&) = delete;
  WatchedProcess& operator=(const WatchedProcess&) = delete;

  ~WatchedProcess() {
    uv_walk(&loop_, [](uv_handle_t* handle, void* /*unused*/) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  ProcessResult run(const Invocation& invocation, std::chrono::milliseconds limit) {
    in_foreground_ = invocation.in_foreground;
    watch_signals();
    spawn(invocation);
    if (!in_foreground_) {
      collect(out_, result_.out);
      collect(err_, result_.err);
    }
    uv_timer_init(&loop_, &deadline_);
    stop_after(limit.count());
    uv_unref(reinterpret_cast<uv_handle_t*>(&deadline_));
    uv_run(&loop_, UV_RUN_DEFAULT);
    if (interrupted_by_ != 0) throw Interrupted{interrupted_by_};
    return std::move(result_);
  }

 private:
  static WatchedProcess& of(auto* handle) { return *static_cast<WatchedProcess*>(handle->loop->data); }

  void stop_after(std::uint64_t milliseconds) {
    const auto on_time = [](uv_timer_t* timer) { of(timer).stop(ProcessResult::End::timed_out); };
    uv_timer_start(&deadline_, on_time, milliseconds, milliseconds);
  }

  void interrupt(int signal) {
    if (std::exchange(interrupted_by_, signal) != 0) return;
    if (!in_foreground_) return stop(ProcessResult::End::dismissed);
    uv_process_kill(&child_, signal);
    stop_after(parting_milliseconds);
  }

  // The terminal's signals do not reach the child's group.
  void watch_signals() {
    const auto on_signal = [](uv_signal_t* handle, int signal) { of(handle).interrupt(signal); };
    for (std::size_t i = 0; i < ending_signals.size(); ++i) {
      uv_signal_init(&loop_, &signals_[i]);
      uv_signal_start(&signals_[i], on_signal, ending_signals[i]);
      uv_unref(reinterpret_cast<uv_handle_t*>(&signals_[i]));
    }
  }

  void spawn(const Invocation& invocation) {
    const auto piped = [&](uv_pipe_t& pipe) {
      uv_pipe_init(&loop_, &pipe, 0);
      return uv_stdio_container_t{.flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE),
                                  .data = {.stream = reinterpret_cast<uv_stream_t*>(&pipe)}};
    };
    std::array stdio{uv_stdio_container_t{.flags = UV_IGNORE}, piped(out_), piped(err_)};
    for (int descriptor = 0; in_foreground_ && descriptor <= STDERR_FILENO; ++descriptor) {
      stdio.at(descriptor) = {.flags = UV_INHERIT_FD, .data = {.fd = descriptor}};
    }
    std::vector<std::string> arguments = invocation.arguments;
    std::vector<std::string> environment = environment_with(invocation.environment);
    std::vector<char*> argv = null_terminated(arguments);
    std::vector<char*> envp = null_terminated(environment);
    const uv_process_options_t options{
        .exit_cb = [](uv_process_t* child, std::int64_t code, int signal) { of(child).on_exit(code, signal); },
        .file = argv.front(),
        .args = argv.data(),
        .env = envp.data(),
        .flags = in_foreground_ ? 0U : unsigned{UV_PROCESS_DETACHED},
        .stdio_count = stdio.size(),
        .stdio = stdio.data(),
    };
    if (const int error = uv_spawn(&loop_, &child_, &options)) {
      throw RealRunError("cannot start " + arguments.front() + ": " + uv_strerror(error));
    }
  }

  void collect(uv_pipe_t& pipe, std::string& text) {
    pipe.data = &text;
    const auto lend_buffer = [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
      *buffer = uv_buf_init(of(handle).buffer_.data(), of(handle).buffer_.size());
    };
    const auto on_read = [](uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
      if (size <= 0) return;
      WatchedProcess& self = of(stream);
      auto& collected = *static_cast<std::string*>(stream->data);
      collected.append(buffer->base, size);
      if (collected.size() > max_process_output) self.stop(ProcessResult::End::flooded);
      const Progress progress = self.watcher_ ? self.watcher_(self.result_) : Progress::none;
      if (progress == Progress::some) uv_timer_again(&self.deadline_);
      if (progress == Progress::done) self.stop(ProcessResult::End::dismissed);
    };
    uv_read_start(reinterpret_cast<uv_stream_t*>(&pipe), lend_buffer, on_read);
  }

  void on_exit(std::int64_t code, int signal) {
    exited_ = true;
    if (!in_foreground_) uv_kill(-child_.pid, SIGKILL);
    stop_after(parting_milliseconds);
    if (result_.end != ProcessResult::End::exited) return;
    if (signal != 0) result_.end = ProcessResult::End::crashed;
    result_.code = signal != 0 ? signal : static_cast<int>(code);
  }

  // Reading stops too, since a descendant that left the group may hold the pipes open for ever.
  void stop(ProcessResult::End why) {
    if (!exited_ && result_.end == ProcessResult::End::exited) {
      result_.end = why;
      uv_kill(in_foreground_ ? child_.pid : -child_.pid, SIGKILL);
    }
    for (uv_pipe_t* pipe : {&out_, &err_}) uv_read_stop(reinterpret_cast<uv_stream_t*>(pipe));
  }

  const OutputWatcher& watcher_;
  uv_loop_t loop_{};
  uv_process_t child_{};
  uv_pipe_t out_{};
  uv_pipe_t err_{};
  uv_timer_t deadline_{};
  std::array<uv_signal_t, ending_signals.size()> signals_{};
  std::array<char, 65536> buffer_{};
  ProcessResult result_;
  bool in_foreground_ = false;
  bool exited_ = false;
  int interrupted_by_ = 0;
};

}  // namespace

ProcessResult run_process(const Invocation& invocation, std::chrono::milliseconds limit, const OutputWatcher& watcher) {
  return WatchedProcess(watcher).run(invocation, limit);
}

}  // namespace phaseloop::app
