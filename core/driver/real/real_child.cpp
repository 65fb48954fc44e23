#include "core/driver/real/real_child.hpp"

#include <utility>

#include "core/driver/real/real_socket.hpp"
#include "core/loop/uv_handle.hpp"

namespace phaseloop {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

class RealChild final : public Child {
 public:
  explicit RealChild(ExitCallback exited) : exited_(std::move(exited)) {}

  Status start(uv_loop_t* loop, uv_process_options_t options) {
    options.exit_cb = [](uv_process_t* process, std::int64_t code, int signal) noexcept {
      std::exchange(static_cast<RealChild*>(process->data)->exited_, nullptr)({.code = code, .signal = signal});
    };
    const Status status = uv_spawn(loop, process_.get(), &options);
    process_->data = this;
    return status;
  }

  [[nodiscard]] int id() const override { return process_->pid; }
  Status kill(int signal) override { return exited_ ? uv_process_kill(process_.get(), signal) : UV_ESRCH; }
  void set_referenced(bool referenced) override { (referenced ? uv_ref : uv_unref)(as_uv_handle(process_.get())); }

 private:
  ExitCallback exited_;
  // uv_spawn initialises the handle even when it fails.
  OwnedHandle<uv_process_t> process_{std::make_unique<uv_process_t>().release()};
};

}  // namespace

Result<Spawned> spawn_real_child(uv_loop_t* loop, const ChildCommand& command, SocketRules rules, ExitCallback exited) {
  Spawned spawned;
  std::vector<uv_stdio_container_t> containers;
  for (const int descriptor : command.descriptors) {
    auto& pipe = spawned.pipes.emplace_back();
    uv_stdio_container_t& container = containers.emplace_back();
    if (descriptor == ChildCommand::piped) {
      pipe = open_real_stream(loop, StreamKind::local, rules);
      container.flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE);
      container.data.stream = uv_stream_of(*pipe);
    } else if (descriptor != ChildCommand::ignored) {
      container.flags = UV_INHERIT_FD;
      container.data.fd = descriptor;
    }
  }

  std::vector<char*> arguments = null_terminated(command.arguments);
  std::vector<char*> environment = null_terminated(command.environment);
  auto child = std::make_unique<RealChild>(std::move(exited));
  const Status status = child->start(loop, {.file = command.file.c_str(),
                                            .args = arguments.data(),
                                            .env = environment.data(),
                                            .cwd = command.directory.empty() ? nullptr : command.directory.c_str(),
                                            .flags = command.detached ? unsigned{UV_PROCESS_DETACHED} : 0U,
                                            .stdio_count = static_cast<int>(containers.size()),
                                            .stdio = containers.data()});
  if (status < 0) return std::unexpected(status);
  spawned.child = std::move(child);
  return spawned;
}

}  // namespace phaseloop
