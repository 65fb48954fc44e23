#include "core/driver/virtual/virtual_child.hpp"

#include <utility>

namespace phaseloop {
namespace {

constexpr Nanos child_reaction_time = millisecond;
// Above every real process id, so that signalling it reaches no process.
constexpr int virtual_child_id = 4194304;
// How long a slice lasts. A child that ends within one is taken to need no more than starting does.
constexpr Millis child_slice = 250;

}  // namespace

// Carries input, output and the exit between a real child and the run's virtual pipes.
class ChildRelay : public std::enable_shared_from_this<ChildRelay> {
 public:
  ChildRelay(VirtualDriver& driver, StreamNetwork& network, VirtualChildren& children, ExitCallback exited)
      : driver_(driver), network_(network), children_(children), exited_(std::move(exited)) {}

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
    std::erase_if(children_, [](const auto& child) { return child.expired(); });
    children_.push_back(weak_from_this());
    look_soon();
    return spawned;
  }

  void forget_exit() { exited_ = nullptr; }

  Status kill(int signal) {
    look_soon();
    // The script cannot yet know that the real child has gone.
    return real_->exit() ? 0 : real_->process().kill(signal);
  }

 private:
  using Stage = void (ChildRelay::*)();

  // The script may be done with the child before its pipes are.
  Action keeping_alive(Stage stage) {
    return [relay = shared_from_this(), stage] { (*relay.*stage)(); };
  }

  void after(Nanos typical, Nanos least, Stage stage) {
    driver_.expect({.done = keeping_alive(stage), .typical = typical, .least = least, .referenced = false});
  }

  // Output, the closing of the pipes and the exit keep their order. The chooser says which of them share a poll.
  void in_order(Stage stage) { driver_.expect({.done = keeping_alive(stage), .channel = this, .referenced = false}); }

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
    if (finished_ || (real_->exit() && exited_)) return;
    finished_ = exited_ ? wait_for_exit() : real_->wait(child_slice, SIZE_MAX) == 0;
    in_order(&ChildRelay::send_output);
    if (finished_) {
      expect_end();
    } else if (real_->exit() && exited_) {
      in_order(&ChildRelay::raise_exit);
    } else if (!std::exchange(looks_later_, true)) {
      after(child_slice * millisecond, child_slice * millisecond, &ChildRelay::look_after_slice);
    }
  }

  // Says whether the pipes have closed too. If not, a process that the child has started may write to them later.
  bool wait_for_exit() {
    const std::uint64_t end = uv_hrtime() + (child_slice * millisecond);
    while (!real_->exit() && uv_hrtime() < end) real_->wait(1, SIZE_MAX);
    return real_->exit() && real_->wait(1, SIZE_MAX) == 0;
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
    if (blocked_writes_ == 0) {
      ends_.clear();
    } else if (!exited_) {
      after(child_slice * millisecond, child_slice * millisecond, &ChildRelay::close_pipes);
    }
  }

  void raise_exit() {
    if (!exited_ || (finished_ && !ends_.empty())) return;
    has_signalled_ = true;
    driver_.raise_signal(keeping_alive(&ChildRelay::reap_children));
  }

  // On any child's signal libuv asks after them all, and so can find one gone whose output it has yet to read.
  void reap_children() {
    if (!exited_) return;
    std::vector<std::shared_ptr<ChildRelay>> gone;
    for (const auto& each : children_) {
      auto child = each.lock();
      if (child && child->exited_ && (child->has_signalled_ || child->exits_meanwhile())) gone.push_back(child);
    }
    for (const auto& child : gone) child->report_exit();
  }

  bool exits_meanwhile() {
    if (!looks_soon_ && !real_->exit()) return false;
    if (driver_.chooser().choose_among(PointKind::child_exit, 2) == 0) return false;
    look();
    return real_->exit().has_value();
  }

  void report_exit() {
    std::exchange(exited_, nullptr)(*real_->exit());
    if (!finished_) look_soon();
  }

  VirtualDriver& driver_;
  StreamNetwork& network_;
  VirtualChildren& children_;
  ExitCallback exited_;
  std::unique_ptr<CapturedChild> real_;
  std::vector<std::unique_ptr<VirtualStream>> ends_;
  std::size_t blocked_writes_ = 0;
  bool looks_soon_ = false;
  bool looks_later_ = false;
  bool has_signalled_ = false;
  // It has exited, and its pipes have closed.
  bool finished_ = false;
};

namespace {

class VirtualChild final : public Child {
 public:
  VirtualChild(VirtualDriver& driver, std::shared_ptr<ChildRelay> relay) : driver_(driver), relay_(std::move(relay)) {
    set_referenced(true);
  }
  ~VirtualChild() override {
    set_referenced(false);
    relay_->forget_exit();
  }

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

Result<Spawned> spawn_virtual_child(VirtualDriver& driver, StreamNetwork& network, VirtualChildren& children,
                                    const ChildCommand& command, ExitCallback exited) {
  auto relay = std::make_shared<ChildRelay>(driver, network, children, std::move(exited));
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
