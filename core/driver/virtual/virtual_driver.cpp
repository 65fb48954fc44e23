#include "core/driver/virtual/virtual_driver.hpp"

#include <array>
#include <utility>

#include "core/driver/virtual/overlay_file_system.hpp"
#include "core/driver/virtual/virtual_network.hpp"

namespace phaseloop {

class VirtualDriver::VirtualWakeup final : public Wakeup {
 public:
  VirtualWakeup(VirtualDriver& driver, Action serve) : driver_(driver), id_(++driver.wakeups_opened_) {
    driver_.wakeups_[id_].serve = std::make_shared<Action>(std::move(serve));
    driver_.wakeup_order_.push_back(id_);
    driver_.hold_loop();
  }
  ~VirtualWakeup() override {
    if (referenced_) driver_.release_loop();
    driver_.wakeups_.erase(id_);
  }

  void signal() override {
    const auto state = driver_.wakeups_.find(id_);
    if (state == driver_.wakeups_.end() || std::exchange(state->second.signalled, true)) return;
    if (!std::exchange(driver_.signalled_, true)) driver_.signalled_before_posts_ = driver_.posted_.empty();
  }

  void set_referenced(bool referenced) override {
    if (std::exchange(referenced_, referenced) == referenced) return;
    referenced ? driver_.hold_loop() : driver_.release_loop();
  }

 private:
  VirtualDriver& driver_;
  std::uint64_t id_;
  bool referenced_ = true;
};

VirtualDriver::VirtualDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor, const CostTable& costs, Reach reach)
    : Driver(loop, chooser, monitor),
      clock_(costs, chooser, monitor),
      reach_(std::move(reach)),
      requests_(clock_, chooser, course()) {}

FileSystem& VirtualDriver::files() {
  if (!files_) {
    const auto wall_clock = [this] { return clock_.started_at() + (clock_.loop_time().ms * millisecond); };
    const auto touch = [this](std::uint64_t thing, Access access) { course().touch(thing, access); };
    files_ = std::make_unique<OverlayFileSystem>(wall_clock, reach_.root, touch);
  }
  return *files_;
}

std::unique_ptr<Wakeup> VirtualDriver::open_wakeup(Action serve) {
  return std::make_unique<VirtualWakeup>(*this, std::move(serve));
}

std::unique_ptr<Network> VirtualDriver::open_network(SocketPhases& phases, SocketRules rules) {
  return open_virtual_network(*this, phases, rules);
}

void VirtualDriver::post(Action ready) {
  if (posted_.empty()) first_posted_at_ = clock_.present();
  posted_.push_back(std::move(ready));
}

bool VirtualDriver::keeps_loop_alive() const { return holds_ > 0 || requests_.any_referenced(); }

bool VirtualDriver::has_work_in_flight() const { return any_descriptor_ready() || !requests_.empty(); }

bool VirtualDriver::has_work_for_poll() const {
  return signalled_ || !posted_.empty() || (descriptors_ != nullptr && !descriptors_->is_at_rest());
}

bool VirtualDriver::any_descriptor_ready() const {
  return signalled_ || !posted_.empty() || (descriptors_ != nullptr && descriptors_->any_ready());
}

void VirtualDriver::drop_work() {
  process_.drop_work();
  requests_.clear();
  posted_.clear();
  // What a wake-up captures may own other wake-ups, which then erase themselves from the map.
  std::exchange(wakeups_, {}).clear();
}

std::optional<Millis> VirtualDriver::poll(PollLimit limit) {
  if (descriptors_ != nullptr) descriptors_->post_ready();
  if (signalled_ || !posted_.empty()) limit.may_block = false;
  const FirstRequest first = wait(limit);
  if (monitor().stopped()) return 0;
  course().look_for_requests();

  // What becomes ready from here on is for the next poll.
  const FineInstant looked_at = clock_.present();
  const std::size_t posts = posted_.size();
  const bool signalled = std::exchange(signalled_, false);
  const bool arrived = first == FirstRequest::arrived ||
                       (first == FirstRequest::open && !requests_.empty() && requests_.first_has_arrived(looked_at));
  const bool wakes = signalled || arrived;
  const bool posts_first = posts > 0 && !(signalled && signalled_before_posts_) && sockets_come_first(arrived);

  if (posts_first) run_posted(posts);
  if (wakes) {
    auto unserved = std::exchange(wakeup_order_, {});
    // The pool's finished requests are collected only now, so one that a socket's callback made can be among them.
    if (arrived) run_requests(clock_.present(), requests_.latest());
    run_wakeups(std::move(unserved));
  }
  if (!posts_first) run_posted(posts);
  note_spinning(!limit.may_block && !arrived && posts == 0);
  return 0;
}

VirtualDriver::FirstRequest VirtualDriver::wait(PollLimit limit) {
  bool overdue = false;
  if (limit.may_block && limit.deadline) {
    const Instant now = clock_.present().instant;
    overdue = chooser().no_later(*limit.deadline, limit.oversleeps ? clock_.loop_time() : now);
    if (limit.oversleeps) limit.deadline = *limit.deadline + (now.ms - clock_.loop_time().ms);
  }
  if (!limit.may_block || overdue) {
    clock_.read(PointKind::poll);
    return FirstRequest::open;
  }
  if (!requests_.empty()) {
    // A sleep of whole milliseconds ends as far into a millisecond as it began.
    if (!limit.deadline ||
        requests_.first_has_arrived({.instant = *limit.deadline, .fraction = clock_.present().fraction})) {
      clock_.wake_at(requests_.first().ready);
      return FirstRequest::arrived;
    }
  }
  if (limit.deadline) {
    monitor().slept();
    clock_.sleep_until(*limit.deadline);
  } else {
    monitor().stop(Stop::waits_forever);
  }
  return FirstRequest::missed;
}

// The kernel reports descriptors in the order in which they became ready.
bool VirtualDriver::sockets_come_first(bool request_arrived) {
  if (!request_arrived) return true;
  const bool typically = chooser().no_later(first_posted_at_, requests_.first().ready);
  static constexpr std::array<Price, 2> either_order{Price{}, Price{.jitter = 0, .delays = 1}};
  return typically == (chooser().choose(PointKind::poll_order, either_order) == 0);
}

void VirtualDriver::run_posted(std::size_t count) {
  for (; count > 0 && !monitor().stopped(); --count) {
    Action ready = std::move(posted_.front());
    posted_.pop_front();
    ready();
  }
}

void VirtualDriver::run_requests(FineInstant looked_at, std::uint32_t latest) {
  while (true) {
    requests_.complete_first();
    if (monitor().stopped() || requests_.empty() || requests_.first().point.ordinal > latest) return;
    // Whether the next request is in this batch changes the order in which wake-ups are served from now on.
    if (!wakeups_.empty()) course().lose_track();
    if (!requests_.first_has_arrived(looked_at)) return;
  }
}

void VirtualDriver::run_wakeups(std::list<std::uint64_t> unserved) {
  while (!unserved.empty() && !monitor().stopped()) {
    const auto state = wakeups_.find(unserved.front());
    if (state == wakeups_.end()) {
      unserved.pop_front();
      continue;
    }
    wakeup_order_.splice(wakeup_order_.end(), unserved, unserved.begin());
    if (!std::exchange(state->second.signalled, false)) continue;
    const std::shared_ptr<Action> serve = state->second.serve;
    (*serve)();
  }
}

void VirtualDriver::note_spinning(bool idle_turn) {
  const bool silent = std::exchange(output_at_last_poll_, monitor().bytes_printed()) == monitor().bytes_printed();
  chooser().note_turn(idle_turn && silent);
}

}  // namespace phaseloop
