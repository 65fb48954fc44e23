#include "core/driver/real/captured_child.hpp"

#include <csignal>
#include <utility>

namespace phaseloop {

CapturedChild::~CapturedChild() {
  if (!spawned_.child) return;
  close_pipes();
  process().kill(SIGKILL);
  wait(std::nullopt, SIZE_MAX);
}

Status CapturedChild::start(const ChildCommand& command) {
  // Input for a child that has stopped reading must fail, and not end this process.
  std::signal(SIGPIPE, SIG_IGN);
  auto spawned = spawn_real_child(loop_.get(), command, {}, [this](ChildExit exit) { exit_ = exit; });
  if (!spawned) return spawned.error();
  spawned_ = std::move(*spawned);
  output_.resize(spawned_.pipes.size());
  for (std::size_t descriptor = 1; descriptor < spawned_.pipes.size(); ++descriptor) {
    StreamSocket* pipe = spawned_.pipes[descriptor].get();
    if (pipe == nullptr) continue;
    ++open_outputs_;
    pipe->set_reader([this, descriptor](Result<std::string_view> bytes) {
      if (!bytes) --open_outputs_;
      output_[descriptor] += bytes.value_or("");
      bytes_collected_ += bytes.value_or("").size();
    });
    pipe->start_reading();
  }
  return 0;
}

void CapturedChild::send_input(std::string bytes) {
  if (input() != nullptr && !bytes.empty()) input()->write(std::move(bytes), [](Status) {});
}

void CapturedChild::end_input() {
  if (input() != nullptr) input()->shutdown([](Status) {});
}

Status CapturedChild::wait(std::optional<Millis> timeout, std::size_t max_bytes) {
  bool timed_out = false;
  const auto timer = open_handle(uv_timer_init, loop_.get(), &timed_out);
  if (timeout) {
    const auto expire = [](uv_timer_t* expired) noexcept {
      *static_cast<bool*>(expired->data) = true;
      uv_stop(expired->loop);
    };
    uv_update_time(loop_.get());
    uv_timer_start(timer.get(), expire, static_cast<std::uint64_t>(*timeout), 0);
  }
  while (bytes_collected_ <= max_bytes) {
    if (exit_ && open_outputs_ == 0) return 0;
    if (timed_out) return UV_ETIMEDOUT;
    uv_run(loop_.get(), UV_RUN_ONCE);
  }
  return UV_ENOBUFS;
}

void CapturedChild::close_pipes() {
  spawned_.pipes.clear();
  open_outputs_ = 0;
}

std::string CapturedChild::take_output(std::size_t descriptor) {
  bytes_collected_ -= output_[descriptor].size();
  return std::exchange(output_[descriptor], {});
}

}  // namespace phaseloop
