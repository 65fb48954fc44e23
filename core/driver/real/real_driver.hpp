#pragma once

#include <cstddef>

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
  std::optional<Millis> poll(PollLimit limit) override;
  void drop_work() override;

 private:
  struct Trip;

  void wait_for_pool();

  RealClock clock_;
  RealFileSystem files_;
  RealProcess process_;
  std::size_t trips_ = 0;
  bool dropping_ = false;
};

std::unique_ptr<Driver> make_real_driver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor);

}  // namespace phaseloop
