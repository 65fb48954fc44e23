#pragma once

#include <cstddef>

#include "core/driver/driver.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop {

class RealClock final : public Clock {
 public:
  explicit RealClock(uv_loop_t* loop);

  Instant read(PointKind /*kind*/) override {
    uv_update_time(loop_);
    return loop_time();
  }
  [[nodiscard]] Instant loop_time() const override { return {.ms = static_cast<Millis>(uv_now(loop_) - first_ms_)}; }
  Nanos elapsed() override { return static_cast<Nanos>(uv_hrtime() - first_ns_); }
  [[nodiscard]] Nanos started_at() const override { return started_at_; }
  [[nodiscard]] Nanos unix_time(Nanos elapsed) const override;

 private:
  uv_loop_t* loop_;
  std::uint64_t first_ms_;
  std::uint64_t first_ns_;
  Nanos started_at_;
};

// libuv's own clock and thread pool.
class RealDriver final : public Driver {
 public:
  RealDriver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor) : Driver(loop, chooser, monitor), clock_(loop) {}
  ~RealDriver() override { wait_for_pool(); }

  Clock& clock() override { return clock_; }
  FileSystem& files() override { return files_; }
  std::uint64_t next_random_seed() override { return fold_hash(uv_hrtime(), uv_os_getpid()); }
  void submit(PoolRequest request) override;
  std::unique_ptr<Wakeup> open_wakeup(Action serve) override;
  std::optional<Millis> poll(PollLimit limit, const Poller& poller) override;
  void drop_work() override { wait_for_pool(); }

 private:
  struct Trip;

  void wait_for_pool();

  RealClock clock_;
  RealFileSystem files_;
  std::size_t trips_ = 0;
  bool dropping_ = false;
};

}  // namespace phaseloop
