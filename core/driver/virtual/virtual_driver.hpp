#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/driver.hpp"
#include "core/driver/virtual/poll_set.hpp"
#include "core/driver/virtual/virtual_clock.hpp"
#include "core/driver/virtual/virtual_process.hpp"
#include "core/driver/virtual/virtual_requests.hpp"

namespace phaseloop {

class OverlayFileSystem;
class VirtualWatches;

// How far a virtual run may reach into the machine.
struct Reach {
  // If set, no real file outside this directory can be read.
  std::string root;
  // Without one, the run can start no child process.
  ChildStarter start_child = nullptr;
  SavedInput input;
};

// A world in memory, in which every race goes through the chooser. Where poll would block, the
// clock jumps ahead.
class VirtualDriver final : public Driver {
 public:
  VirtualDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor, const CostTable& costs, Reach reach = {});
  ~VirtualDriver() override;

  VirtualClock& clock() override { return clock_; }
  FileSystem& files() override;
  std::uint64_t next_random_seed() override;
  Process& process() override { return main_->process_; }
  std::unique_ptr<Network> open_network(SocketPhases& phases, SocketRules rules) override;

  void submit(PoolRequest request) override { requests_.submit(std::move(request)); }
  void expect(Arrival arrival) override { requests_.expect(std::move(arrival)); }
  void catch_up() override { requests_.catch_up(); }
  std::unique_ptr<Wakeup> open_wakeup(Action serve) override;
  Result<std::unique_ptr<PathWatch>> watch_path(const std::string& path, PathListener listener) override;

  std::unique_ptr<Driver> open_thread(uv_loop_t* loop, Monitor& monitor, FineInstant start) override;
  std::optional<FineInstant> ready_at(PollLimit limit) override;
  bool sleep_before_poll(PollLimit limit) override;
  void receive(Letter letter) override { requests_.receive(std::move(letter)); }
  void collect_letters() override;

  std::optional<Millis> poll(PollLimit limit) override;
  [[nodiscard]] bool keeps_loop_alive() const override;
  [[nodiscard]] std::size_t open_handles() const override { return holds_; }
  [[nodiscard]] bool has_work_in_flight() const override;
  [[nodiscard]] bool has_work_for_poll() const override;
  void drop_work() override;

  // Makes `ready` run in the next poll that begins, as a loopback socket's readiness does. It does not
  // keep the loop alive by itself.
  void post(Action ready);
  // Runs `arrived` in the next poll that begins, after all else, as libuv serves a signal.
  void raise_signal(Action arrived) { signals_.push_back(std::move(arrived)); }
  VirtualRequests& requests() { return requests_; }
  // The thread that is working on the files, or did so last.
  [[nodiscard]] VirtualDriver& user_of_files() const { return *main_->user_of_files_; }
  PollSet& poll_set() { return poll_set_; }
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
  FirstRequest wait_or_take_turn(PollLimit limit);
  OverlayFileSystem& overlay();
  bool sockets_come_first(bool request_arrived);
  // How a watcher's event and the callback of the request that caused it are served, if there is such an event.
  enum class EventOrder : std::uint8_t { event_first, event_alone, request_first, no_event };
  EventOrder work_under_watch(bool had_finished);
  std::size_t post_ready_descriptors(bool signalled, bool arrived, EventOrder order);
  void run_signals();
  void run_posted(std::size_t count);
  void run_requests(FineInstant looked_at, std::uint32_t latest);
  void run_wakeups(std::list<std::uint64_t> unserved);
  void note_spinning(bool idle_turn);

  VirtualClock clock_;
  Reach reach_;
  // The main thread's driver has the files and the process.
  VirtualDriver* main_ = this;
  VirtualDriver* user_of_files_ = this;
  std::unique_ptr<OverlayFileSystem> files_;
  PollSet poll_set_{*this};
  std::unique_ptr<VirtualWatches> watches_;
  bool takes_turns_ = false;
  // What the sleep before the coming poll has settled.
  std::optional<FirstRequest> woken_by_;
  std::vector<Action> signals_;
  VirtualRequests requests_;
  std::deque<Action> posted_;
  FineInstant first_posted_at_;
  std::map<std::uint64_t, WakeupState> wakeups_;
  std::uint64_t wakeups_opened_ = 0;
  // libuv's list of them. Poll takes them all off it, and puts each back as it serves it, the pool's own first. So
  // one that a callback opens meanwhile waits for the next poll, and from then on comes before those not yet served.
  std::list<std::uint64_t> wakeup_order_;
  // Pool and wake-ups share one descriptor, so poll sees them as one event.
  bool signalled_ = false;
  std::size_t holds_ = 0;
  std::int64_t seeds_ = 0;
  std::uint64_t output_at_last_poll_ = 0;
  VirtualProcess process_{*this, reach_.input};
};

}  // namespace phaseloop
