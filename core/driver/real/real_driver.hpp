#pragma once

#include <cstddef>
#include <deque>
#include <map>

#include "core/driver/driver.hpp"
#include "core/driver/real/real_clock.hpp"
#include "core/driver/real/real_process.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop {

// libuv's own clock and thread pool.
class RealDriver final : public Driver {
 public:
  RealDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor)
      : Driver(loop, chooser, monitor), clock_(loop), process_(loop) {}
  ~RealDriver() override { wait_for_pool(); }

  Clock& clock() override { return clock_; }
  FileSystem& files() override { return files_; }
  std::uint64_t next_random_seed() override { return fold_hash(uv_hrtime(), uv_os_getpid()); }
  Process& process() override { return process_; }
  std::unique_ptr<Network> open_network(SocketPhases& phases, SocketRules rules) override;

  void submit(PoolRequest request) override;
  void expect(Arrival arrival) override;
  std::unique_ptr<Wakeup> open_wakeup(Action serve) override;
  Result<std::unique_ptr<PathWatch>> watch_path(const std::string& path, PathListener listener) override;

  std::unique_ptr<Driver> open_thread(uv_loop_t* loop, Monitor& monitor, FineInstant start) override;
  std::optional<FineInstant> ready_at(PollLimit limit) override;
  bool wait_for_any(std::span<Driver* const> threads, std::optional<FineInstant> until) override;
  void receive(Letter letter) override;
  void collect_letters() override;

  std::optional<Millis> poll(PollLimit limit) override;
  void drop_work() override;

 private:
  struct Trip;

  void queue_trip(PoolRequest request);
  void wait_for_pool();

  RealClock clock_;
  RealFileSystem files_;
  RealProcess process_;
  std::size_t trips_ = 0;
  // libuv holds back only its own slow work, so ours is held back here.
  std::size_t slow_trips_ = 0;
  std::deque<PoolRequest> slow_requests_;
  bool dropping_ = false;

  bool takes_turns_ = false;
  // When it last polled, or is to start.
  Nanos last_turn_ = 0;
  std::multimap<Nanos, Letter> letters_;
};

std::unique_ptr<Driver> make_real_driver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor);

}  // namespace phaseloop
