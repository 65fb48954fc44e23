#include "app/analysis/confined/child.hpp"

#include <uv.h>

#include <array>
#include <csignal>

namespace phaseloop::app {
namespace {

// One child, watched by a loop of its own. The handles are members: `run` closes them all before it returns.
class ChildWatcher {
 public:
  explicit ChildWatcher(const Child& child) : child_(child) {}

  std::expected<std::string, std::string> run() {
    if (const int status = uv_loop_init(&loop_); status != 0) return std::unexpected(uv_strerror(status));
    loop_.data = this;
    if (const int status = spawn(); status != 0) {
      failure_ = std::string("The worker process could not start: ") + uv_strerror(status) + ".";
    } else {
      converse();
    }
    const auto close = [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); };
    uv_walk(&loop_, close, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);

    if (!failure_.empty()) return std::unexpected(failure_);
    if (exit_code_ != 0) return std::unexpected(errors_);
    return std::move(output_);
  }

 private:
  static constexpr std::uint64_t patrol_ms = 20;

  template <typename Handle>
  static ChildWatcher& owner(Handle* handle) {
    return *static_cast<ChildWatcher*>(handle->loop->data);
  }
  uv_stream_t* stream(int descriptor) { return reinterpret_cast<uv_stream_t*>(&pipes_[descriptor]); }

  int spawn() {
    std::array<char, 4096> program{};
    std::size_t size = program.size();
    if (const int status = uv_exepath(program.data(), &size); status != 0) return status;
    std::vector<std::string> arguments = child_.arguments;
    std::vector<char*> argv = {program.data()};
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    std::array<uv_stdio_container_t, 3> stdio{};
    for (int descriptor = 0; descriptor < 3; ++descriptor) {
      uv_pipe_init(&loop_, &pipes_[descriptor], 0);
      const int direction = descriptor == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE;
      stdio[descriptor] = {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction), {.stream = stream(descriptor)}};
    }
    const uv_process_options_t options = {
        .exit_cb = [](uv_process_t* process, std::int64_t code, int signal) { owner(process).on_exit(code, signal); },
        .file = program.data(),
        .args = argv.data(),
        .cwd = child_.directory.c_str(),
        // A process group of its own, so that one signal also reaches the processes that it starts.
        .flags = UV_PROCESS_DETACHED,
        .stdio_count = stdio.size(),
        .stdio = stdio.data(),
    };
    return uv_spawn(&loop_, &process_, &options);
  }

  // Returns once the child has exited and its output has ended.
  void converse() {
    const uv_buf_t input = uv_buf_init(const_cast<char*>(child_.input.data()), child_.input.size());
    uv_write(&write_, stream(0), &input, 1, nullptr);
    uv_shutdown(&shutdown_, stream(0), nullptr);
    collect(stream(1), output_);
    collect(stream(2), errors_);

    deadline_ = std::chrono::steady_clock::now() + child_.time_limit;
    uv_timer_init(&loop_, &patrol_);
    uv_timer_start(&patrol_, [](uv_timer_t* timer) { owner(timer).patrol(); }, patrol_ms, patrol_ms);
    uv_run(&loop_, UV_RUN_DEFAULT);
  }

  static void collect(uv_stream_t* pipe, std::string& into) {
    pipe->data = &into;
    const auto lend = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
      *buffer = uv_buf_init(owner(handle).chunk_.data(), owner(handle).chunk_.size());
    };
    uv_read_start(pipe, lend, [](uv_stream_t* from, ssize_t size, const uv_buf_t* buffer) {
      if (size > 0) static_cast<std::string*>(from->data)->append(buffer->base, size);
      if (size < 0) uv_read_stop(from);
    });
  }

  void patrol() {
    if (child_.abandoned && child_.abandoned()) {
      kill("The run was abandoned.");
    } else if (std::chrono::steady_clock::now() > deadline_) {
      kill("The script was stopped after " + std::to_string(child_.time_limit.count()) + " seconds.");
    }
  }

  void kill(std::string reason) {
    failure_ = std::move(reason);
    uv_kill(-process_.pid, SIGKILL);
  }

  void on_exit(std::int64_t code, int signal) {
    uv_timer_stop(&patrol_);
    exit_code_ = code;
    if (signal != 0 && failure_.empty()) failure_ = "The worker process died of signal " + std::to_string(signal) + ".";
  }

  const Child& child_;
  uv_loop_t loop_{};
  uv_process_t process_{};
  std::array<uv_pipe_t, 3> pipes_{};
  uv_write_t write_{};
  uv_shutdown_t shutdown_{};
  uv_timer_t patrol_{};
  std::array<char, 65536> chunk_{};
  std::chrono::steady_clock::time_point deadline_;
  std::string output_;
  std::string errors_;
  std::string failure_;
  std::int64_t exit_code_ = 0;
};

}  // namespace

std::expected<std::string, std::string> output_of(const Child& child) { return ChildWatcher(child).run(); }

}  // namespace phaseloop::app
