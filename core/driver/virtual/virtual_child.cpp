#include "core/driver/virtual/virtual_child.hpp"

#include <utility>

namespace phaseloop {
namespace {

constexpr Nanos child_reaction_time = millisecond;
// Above every real process id, so that signalling it reaches no process.
constexpr int virtual_child_id = 4194304;
// How long a slice lasts. A child that ends within one is taken to need no more than starting does.
constexpr Millis child_slice = 250;

// Carries input, output and the exit between a real child and the run's virtual pipes.
class ChildRelay : public std::enable_shared_from_this<ChildRelay> {
 public:
  ChildRelay(VirtualDriver& driver, StreamNetwork& network, ExitCallback exited)
      : driver_(driver), network_(network), exited_(std::move(exited)) {}

  Result<Spawned> start(ChildStarter start_child, const ChildCommand& command) {
    auto started = start_child(command);
    if (!started) return std::unexpected(started.error());
    real_ = std::move(*started);
    Spawned spawned;
    for (const int descriptor : command.descriptors) {
      ends_.emplace_back();
      spawned.pipes.push_back(descriptor == ChildCommand::piped ? open_pipe(ends_.back()) : nullptr);
    }
    if (!ends_.empty() && ends_.front()) forward_input(*ends_.front());
    look_soon();
    return spawned;
  }

  Status kill(int signal) {
    look_soon();
    // The script cannot yet know that the real child has gone.
    return finished_ ? 0 : real_->process().kill(signal);
  }

 private:
  using Stage = void (ChildRelay::*)();

  // The script may be done with the child before a stage is reached.
  Action unless_gone(Stage stage) {
    return [self = weak_from_this(), stage] {
      if (const auto relay = self.lock()) (*relay.*stage)();
    };
  }

  void after(Nanos typical, Nanos least, Stage stage) {
    driver_.expect({.done = unless_gone(stage), .typical = typical, .least = least, .referenced = false});
  }

  // Output, the closing of the pipes and the exit keep their order. The chooser says which of them share a poll.
  void in_order(Stage stage) { driver_.expect({.done = unless_gone(stage), .channel = this, .referenced = false}); }

  std::unique_ptr<StreamSocket> open_pipe(std::unique_ptr<VirtualStream>& childs_end) {
    auto parents_end = std::make_unique<VirtualStream>(network_, StreamKind::local);
    childs_end = std::make_unique<VirtualStream>(network_, StreamKind::local);
    childs_end->set_referenced(false);
    VirtualStream::pair(*parents_end, *childs_end);
    return parents_end;
  }

  void forward_input(VirtualStream& input) {
    input.set_reader([this](Result<std::string_view> bytes) {
      bytes ? real_->send_input(std::string(*bytes)) : real_->end_input();
      look_soon();
    });
    input.start_reading();
  }

  void look_soon() {
    if (!std::exchange(looks_soon_, true)) after(child_reaction_time, 0, &ChildRelay::look_for_reaction);
  }

  void look_for_reaction() {
    looks_soon_ = false;
    look();
  }

  void look_after_slice() {
    looks_later_ = false;
    look();
  }

  void look() {
    if (finished_) return;
    finished_ = real_->wait(child_slice, SIZE_MAX) == 0;
    in_order(&ChildRelay::send_output);
    if (finished_) {
      expect_end();
    } else if (!std::exchange(looks_later_, true)) {
      after(child_slice * millisecond, child_slice * millisecond, &ChildRelay::look_after_slice);
    }
  }

  void send_output() {
    for (std::size_t descriptor = 1; descriptor < ends_.size(); ++descriptor) {
      if (!ends_[descriptor]) continue;
      const std::string bytes = real_->take_output(descriptor);
      const std::size_t sent = ends_[descriptor]->try_write(bytes).value_or(bytes.size());
      if (sent == bytes.size()) continue;
      ++blocked_writes_;
      ends_[descriptor]->write(bytes.substr(sent), [this](Status) {
        if (--blocked_writes_ == 0 && finished_) expect_end();
      });
    }
  }

  void expect_end() {
    in_order(&ChildRelay::close_pipes);
    in_order(&ChildRelay::raise_exit);
  }

  // A child whose pipe is full cannot end.
  void close_pipes() {
    if (blocked_writes_ == 0) ends_.clear();
  }

  void raise_exit() {
    if (ends_.empty()) network_.poll_set.raise_signal(unless_gone(&ChildRelay::report_exit));
  }

  void report_exit() {
    if (exited_) std::exchange(exited_, nullptr)(*real_->exit());
  }

  VirtualDriver& driver_;
  StreamNetwork& network_;
  ExitCallback exited_;
  std::unique_ptr<CapturedChild> real_;
  std::vector<std::unique_ptr<VirtualStream>> ends_;
  std::size_t blocked_writes_ = 0;
  bool looks_soon_ = false;
  bool looks_later_ = false;
  bool finished_ = false;
};

class VirtualChild final : public Child {
 public:
  VirtualChild(VirtualDriver& driver, std::shared_ptr<ChildRelay> relay) : driver_(driver), relay_(std::move(relay)) {
    set_referenced(true);
  }
  ~VirtualChild() override { set_referenced(false); }

  [[nodiscard]] int id() const override { return virtual_child_id; }
  Status kill(int signal) override { return relay_->kill(signal); }

  void set_referenced(bool referenced) override {
    if (std::exchange(referenced_, referenced) == referenced) return;
    referenced ? driver_.hold_loop() : driver_.release_loop();
  }

 private:
  VirtualDriver& driver_;
  std::shared_ptr<ChildRelay> relay_;
  bool referenced_ = false;
};

}  // namespace

Result<Spawned> spawn_virtual_child(VirtualDriver& driver, StreamNetwork& network, const ChildCommand& command,
                                    ExitCallback exited) {
  auto relay = std::make_shared<ChildRelay>(driver, network, std::move(exited));
  auto spawned = relay->start(driver.child_starter(), command);
  if (spawned) spawned->child = std::make_unique<VirtualChild>(driver, std::move(relay));
  return spawned;
}

Result<FinishedChild> run_virtual_child(VirtualDriver& driver, const AwaitedCommand& awaited) {
  const std::uint64_t began = uv_hrtime();
  auto finished = run_child_to_end(driver.child_starter(), awaited);
  if (!finished) return finished;
  const Millis slices = static_cast<Nanos>(uv_hrtime() - began) / millisecond / child_slice;
  driver.clock().charge_sleep((finished->error == UV_ETIMEDOUT ? *awaited.timeout : slices * child_slice) *
                              millisecond);
  finished->id = virtual_child_id;
  return finished;
}

}  // namespace phaseloop
