#include "core/driver/real/captured_child.hpp"

#include <csignal>
#include <utility>
#include "core/driver/real/real_child.hpp"
#include "core/loop/uv_handle.hpp"
#include "core/loop/uv_loop.hpp"

namespace phaseloop {
namespace {

class RealCapturedChild final : public CapturedChild {
 public:
  ~RealCapturedChild() override;

  Status start(const ChildCommand& command);
  [[nodiscard]] Child& process() const override { return *spawned_.child; }
  void send_input(std::string bytes) override;
  void end_input() override;
  Status wait(std::optional<Millis> timeout, std::size_t max_bytes) override;
  void close_pipes() override;
  std::string take_output(std::size_t descriptor) override;
  [[nodiscard]] const std::optional<ChildExit>& exit() const override { return exit_; }

 private:
  [[nodiscard]] StreamSocket* input() const { return spawned_.pipes.empty() ? nullptr : spawned_.pipes[0].get(); }

  BorrowedLoop loop_;
  Spawned spawned_;
  std::vector<std::string> output_;
  std::size_t bytes_collected_ = 0;
  std::size_t open_outputs_ = 0;
  std::optional<ChildExit> exit_;
};

RealCapturedChild::~RealCapturedChild() {
  if (!spawned_.child) return;
  close_pipes();
  process().kill(SIGKILL);
  wait(std::nullopt, SIZE_MAX);
}

Status RealCapturedChild::start(const ChildCommand& command) {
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

void RealCapturedChild::send_input(std::string bytes) {
  if (input() != nullptr && !bytes.empty()) input()->write(std::move(bytes), [](Status) {});
}

void RealCapturedChild::end_input() {
  if (input() != nullptr) input()->shutdown([](Status) {});
}

Status RealCapturedChild::wait(std::optional<Millis> timeout, std::size_t max_bytes) {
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

void RealCapturedChild::close_pipes() {
  spawned_.pipes.clear();
  open_outputs_ = 0;
}

std::string RealCapturedChild::take_output(std::size_t descriptor) {
  bytes_collected_ -= output_[descriptor].size();
  return std::exchange(output_[descriptor], {});
}

}  // namespace

Result<std::unique_ptr<CapturedChild>> start_captured_child(const ChildCommand& command) {
  auto child = std::make_unique<RealCapturedChild>();
  if (const Status status = child->start(command); status < 0) return std::unexpected(status);
  return child;
}

}  // namespace phaseloop
