#include "core/driver/virtual/virtual_driver.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/driver/virtual/overlay_file_system.hpp"
#include "core/driver/virtual/virtual_network.hpp"
#include "core/driver/virtual/virtual_watches.hpp"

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
    driver_.signalled_ = true;
    driver_.poll_set_.note_wakeup();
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

VirtualDriver::~VirtualDriver() {
  if (main_->user_of_files_ == this) main_->user_of_files_ = main_;
}

FileSystem& VirtualDriver::files() {
  main_->user_of_files_ = this;
  return main_->overlay();
}

OverlayFileSystem& VirtualDriver::overlay() {
  if (!files_) {
    const auto wall_clock = [this] {
      return clock_.started_at() + (user_of_files_->clock_.loop_time().ms * millisecond);
    };
    const auto touch = [this](std::uint64_t thing, Access access) { course().touch(thing, access); };
    files_ = std::make_unique<OverlayFileSystem>(wall_clock, reach_.root, touch);
    if (reach_.input.bytes) files_->set_standard_input(*reach_.input.bytes);
  }
  return *files_;
}

std::uint64_t VirtualDriver::next_random_seed() {
  return (clock_.started_at() + (main_->seeds_++ * millisecond)) / microsecond;
}

Result<std::unique_ptr<PathWatch>> VirtualDriver::watch_path(const std::string& path, PathListener listener) {
  // A trip that runs none of the program's code can now lead to a callback.
  chooser().abandon_course();
  if (!watches_) watches_ = std::make_unique<VirtualWatches>(*this, main_->overlay());
  return watches_->watch_path(path, std::move(listener));
}

std::unique_ptr<Driver> VirtualDriver::open_thread(uv_loop_t* loop, Monitor& monitor, FineInstant start) {
  chooser().abandon_course();
  auto thread = std::make_unique<VirtualDriver>(loop, chooser(), monitor, clock_.costs(), reach_);
  thread->main_ = main_;
  thread->takes_turns_ = takes_turns_ = true;
  thread->clock_.branch_from(clock_, start);
  return thread;
}

std::optional<FineInstant> VirtualDriver::ready_at(PollLimit limit) {
  const FineInstant now = clock_.present();
  if (woken_by_ || !limit.may_block || any_descriptor_ready()) return now;
  std::optional<FineInstant> soonest;
  if (limit.deadline) soonest = {.instant = *limit.deadline, .fraction = now.fraction};
  if (!requests_.empty() && (!soonest || chooser().no_later(requests_.first().ready, *soonest))) {
    soonest = requests_.first().ready;
  }
  return soonest && chooser().no_later(*soonest, now) ? now : soonest;
}

bool VirtualDriver::sleep_before_poll(PollLimit limit) {
  if (woken_by_ || !limit.may_block || any_descriptor_ready()) return false;
  woken_by_ = wait(limit);
  // Whoever woke this thread goes on meanwhile, and may send more.
  if (woken_by_ == FirstRequest::arrived) clock_.charge(Cost::wake);
  return true;
}

void VirtualDriver::collect_letters() {
  if (takes_turns_ && !woken_by_) requests_.collect_letters();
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
  return signalled_ || !posted_.empty() || !signals_.empty() || !poll_set_.is_at_rest();
}

bool VirtualDriver::any_descriptor_ready() const {
  return signalled_ || !posted_.empty() || !signals_.empty() || poll_set_.any_ready();
}

void VirtualDriver::drop_work() {
  process_.drop_work();
  requests_.clear();
  posted_.clear();
  signals_.clear();
  if (watches_) watches_->drop_work();
  // What a wake-up captures may own other wake-ups, which then erase themselves from the map.
  std::exchange(wakeups_, {}).clear();
}

std::optional<Millis> VirtualDriver::poll(PollLimit limit) {
  // An empty post marks the moment, as in Watcher::notify.
  if (poll_set_.any_ready()) post([] {});
  if (signalled_ || !posted_.empty() || !signals_.empty()) limit.may_block = false;
  const FirstRequest first = wait_or_take_turn(limit);
  main_->user_of_files_ = this;
  if (monitor().stopped()) return 0;
  course().look_for_requests();

  // What becomes ready from here on is for the next poll.
  const FineInstant looked_at = clock_.present();
  const bool has_signals = !signals_.empty();
  const bool signalled = std::exchange(signalled_, false);
  bool arrived = first == FirstRequest::arrived ||
                 (first == FirstRequest::open && !requests_.empty() && requests_.first_has_arrived(looked_at));
  const EventOrder order = arrived && watches_ ? work_under_watch(first == FirstRequest::open) : EventOrder::no_event;
  if (order == EventOrder::event_alone) arrived = false;
  const std::size_t ahead = post_ready_descriptors(signalled, arrived, order);
  const std::size_t posts = posted_.size();
  const bool wakes = signalled || arrived;
  if (wakes) poll_set_.keep_wakeup_before_last(posts - ahead);

  run_posted(ahead);
  if (wakes) {
    auto unserved = std::exchange(wakeup_order_, {});
    // The pool's finished requests are collected only now, so one that a socket's callback made can be among them.
    if (arrived && !requests_.empty()) run_requests(clock_.present(), requests_.latest());
    // A letter's signal is the one that this poll is answering.
    if (takes_turns_)
      signalled_ = std::ranges::any_of(
          wakeup_order_, [this](std::uint64_t id) { return wakeups_.contains(id) && wakeups_[id].signalled; });
    run_wakeups(std::move(unserved));
  }
  run_posted(posts - ahead);
  if (has_signals) run_signals();
  note_spinning(!limit.may_block && !arrived && posts == 0 && !has_signals);
  return 0;
}

VirtualDriver::FirstRequest VirtualDriver::wait_or_take_turn(PollLimit limit) {
  if (!takes_turns_) return wait(limit);
  const std::optional<FirstRequest> woken_by = std::exchange(woken_by_, std::nullopt);
  if (!woken_by) return wait({});
  return woken_by == FirstRequest::arrived && !requests_.empty() ? FirstRequest::arrived : FirstRequest::open;
}

// The kernel tells a watcher during the system call, and so a moment before the pool tells the loop. But libuv
// registers the watcher's descriptor only as the first poll begins, behind a request that `had_finished` by then.
VirtualDriver::EventOrder VirtualDriver::work_under_watch(bool had_finished) {
  const std::uint64_t events_before = watches_->events_so_far();
  requests_.work_on_first();
  requests_.catch_up();
  if (watches_->events_so_far() == events_before) return EventOrder::no_event;
  std::array orders{EventOrder::event_first, EventOrder::event_alone, EventOrder::request_first};
  // A change takes about twice as long as other requests, and older releases take longer than that to reach a poll.
  const CostTable& costs = clock_.costs();
  had_finished |= costs[Cost::enter_loop].first + costs[Cost::turn].first > 2 * costs[Cost::pool_trip].first;
  if (had_finished && !watches_->is_registered()) std::ranges::reverse(orders);
  return orders.at(chooser().choose_among(PointKind::file_event, orders.size()));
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

// Gives how many of the posts come before the ports and the pool.
std::size_t VirtualDriver::post_ready_descriptors(bool signalled, bool arrived, EventOrder order) {
  const std::size_t marks = posted_.size();
  const std::size_t behind = poll_set_.post_ready(order == EventOrder::no_event ? nullptr : watches_.get());
  // Their order can depend on whether an empty poll came between two callbacks, which the course does not show.
  if (signalled && posted_.size() > marks) chooser().abandon_course();
  const std::size_t ahead = posted_.size() - (signalled ? behind : 0);
  if (ahead == (signalled ? marks : 0)) return 0;
  return (order == EventOrder::no_event ? sockets_come_first(arrived) : order != EventOrder::request_first) ? ahead : 0;
}

// The kernel reports descriptors in the order in which they became ready.
bool VirtualDriver::sockets_come_first(bool request_arrived) {
  if (!request_arrived) return true;
  const bool typically = chooser().no_later(first_posted_at_, requests_.first().ready);
  return typically == (chooser().choose_among(PointKind::poll_order, 2) == 0);
}

// Those that this poll's callbacks have raised are read from the same pipe.
void VirtualDriver::run_signals() {
  for (Action& arrived : std::exchange(signals_, {})) {
    if (!monitor().stopped()) arrived();
  }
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
