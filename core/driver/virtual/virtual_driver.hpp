#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <string>

#include "core/driver/driver.hpp"
#include "core/driver/virtual/virtual_clock.hpp"
#include "core/driver/virtual/virtual_requests.hpp"

namespace phaseloop {

// The virtual sockets, as poll sees them.
class Descriptors {
 public:
  Descriptors() = default;
  Descriptors(const Descriptors&) = delete;
  Descriptors& operator=(const Descriptors&) = delete;
  virtual ~Descriptors() = default;

  // Called as a poll begins, to post the callbacks of those that are ready.
  virtual void post_ready() = 0;
  [[nodiscard]] virtual bool any_ready() const = 0;
};

// A world in memory, in which every race goes through the chooser. Where poll would block, the
// clock jumps ahead.
class VirtualDriver final : public Driver {
 public:
  // With a `root`, no real file outside that directory can be read.
  VirtualDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor, const CostTable& costs, std::string root = {});

  VirtualClock& clock() override { return clock_; }
  FileSystem& files() override;
  std::uint64_t next_random_seed() override { return (clock_.started_at() + (seeds_++ * millisecond)) / microsecond; }
  VirtualDriver* as_virtual() override { return this; }

  void submit(PoolRequest request) override { requests_.submit(std::move(request)); }
  std::unique_ptr<Wakeup> open_wakeup(Action serve) override;
  std::optional<Millis> poll(PollLimit limit, const Poller& poller) override;
  [[nodiscard]] bool keeps_loop_alive() const override;
  [[nodiscard]] bool has_work_in_flight() const override;
  void drop_work() override;

  // Makes `ready` run in the next poll that begins, as a loopback socket's readiness does. It does not
  // keep the loop alive by itself.
  void post(Action ready);
  void set_descriptors(Descriptors* descriptors) { descriptors_ = descriptors; }
  void expect(Arrival arrival) { requests_.expect(std::move(arrival)); }
  // Counts the open handles, such as a listening server, that keep the loop alive.
  void hold_loop() { ++holds_; }
  void release_loop() { --holds_; }
  [[nodiscard]] std::size_t holds() const { return holds_; }
  // Call before a synchronous operation that could see what the pool has done so far.
  void catch_up() { requests_.catch_up(); }

 private:
  class VirtualWakeup;
  struct WakeupState {
    std::shared_ptr<Action> serve;
    bool signalled = false;
  };

  // What a wait has settled about the first request.
  enum class FirstRequest : std::uint8_t { open, arrived, missed };

  [[nodiscard]] bool any_descriptor_ready() const;
  FirstRequest wait(PollLimit limit);
  bool sockets_come_first(bool request_arrived);
  void run_posted(std::size_t count);
  void run_requests(FineInstant looked_at, std::uint32_t latest, const Poller& poller);
  void run_wakeups(std::list<std::uint64_t> unserved);
  void note_spinning(bool idle_turn);

  VirtualClock clock_;
  std::string root_;
  std::unique_ptr<FileSystem> files_;
  VirtualRequests requests_;
  Descriptors* descriptors_ = nullptr;
  std::deque<Action> posted_;
  FineInstant first_posted_at_;
  std::map<std::uint64_t, WakeupState> wakeups_;
  std::uint64_t wakeups_opened_ = 0;
  // libuv's list of them. Poll takes them all off it, and puts each back as it serves it, the pool's own first. So
  // one that a callback opens meanwhile waits for the next poll, and from then on comes before those not yet served.
  std::list<std::uint64_t> wakeup_order_;
  // Pool and wake-ups share one descriptor, so poll sees them as one event.
  bool signalled_ = false;
  bool signalled_before_posts_ = false;
  std::size_t holds_ = 0;
  std::int64_t seeds_ = 0;
  std::uint64_t output_at_last_poll_ = 0;
};

}  // namespace phaseloop
