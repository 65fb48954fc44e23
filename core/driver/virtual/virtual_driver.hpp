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
#include "core/driver/virtual/virtual_process.hpp"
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
  // Whether a poll would find nothing to do, not even a list to bring up to date.
  [[nodiscard]] virtual bool is_at_rest() const = 0;
};

// How far a virtual run may reach into the machine.
struct Reach {
  // If set, no real file outside this directory can be read.
  std::string root;
  // Without one, the run can start no child process.
  ChildStarter start_child = nullptr;
};

// A world in memory, in which every race goes through the chooser. Where poll would block, the
// clock jumps ahead.
class VirtualDriver final : public Driver {
 public:
  VirtualDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor, const CostTable& costs, Reach reach = {});

  VirtualClock& clock() override { return clock_; }
  FileSystem& files() override;
  std::uint64_t next_random_seed() override { return (clock_.started_at() + (seeds_++ * millisecond)) / microsecond; }
  Process& process() override { return process_; }
  std::unique_ptr<Network> open_network(SocketPhases& phases, SocketRules rules) override;

  void submit(PoolRequest request) override { requests_.submit(std::move(request)); }
  void expect(Arrival arrival) override { requests_.expect(std::move(arrival)); }
  void catch_up() override { requests_.catch_up(); }
  std::unique_ptr<Wakeup> open_wakeup(Action serve) override;
  std::optional<Millis> poll(PollLimit limit) override;
  [[nodiscard]] bool keeps_loop_alive() const override;
  [[nodiscard]] std::size_t open_handles() const override { return holds_; }
  [[nodiscard]] bool has_work_in_flight() const override;
  [[nodiscard]] bool has_work_for_poll() const override;
  void drop_work() override;

  // Makes `ready` run in the next poll that begins, as a loopback socket's readiness does. It does not
  // keep the loop alive by itself.
  void post(Action ready);
  void set_descriptors(Descriptors* descriptors) { descriptors_ = descriptors; }
  [[nodiscard]] ChildStarter child_starter() const { return reach_.start_child; }
  // Counts the open handles, such as a listening server, that keep the loop alive.
  void hold_loop() { ++holds_; }
  void release_loop() { --holds_; }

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
  void run_requests(FineInstant looked_at, std::uint32_t latest);
  void run_wakeups(std::list<std::uint64_t> unserved);
  void note_spinning(bool idle_turn);

  VirtualClock clock_;
  Reach reach_;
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
  VirtualProcess process_{*this};
};

}  // namespace phaseloop
