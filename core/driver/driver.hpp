#pragma once

#include <uv.h>

#include <memory>
#include <optional>

#include "core/driver/clock.hpp"
#include "core/driver/course_recorder.hpp"
#include "core/driver/file_system.hpp"
#include "core/driver/network.hpp"
#include "core/driver/process.hpp"
#include "core/loop/monitor.hpp"
#include "core/loop/program.hpp"
#include "core/schedule/chooser.hpp"

namespace phaseloop {

struct PoolRequest {
  // Runs on a pool thread, or on the virtual driver at some time before `done`. May be empty.
  Action work;
  // Runs in the poll phase.
  Action done;
  // What the work typically takes beyond a plain trip. A faster machine needs a third of it.
  Nanos computation = 0;
};

// Something outside the loop and off the pool that takes its time: a child's output, a reply.
struct Arrival {
  Action done;
  Nanos typical = 0;
  Nanos least = 0;
  // Arrivals of one channel keep their order. Null for none.
  const void* channel = nullptr;
  bool referenced = true;
};

// A uv_async_t: signals merge, and poll serves the signalled ones in the order of their creation.
class Wakeup {
 public:
  Wakeup() = default;
  Wakeup(const Wakeup&) = delete;
  Wakeup& operator=(const Wakeup&) = delete;
  virtual ~Wakeup() = default;

  virtual void signal() = 0;
  // A new one keeps the loop alive.
  virtual void set_referenced(bool referenced) = 0;
};

// How long poll may block: not at all, until a deadline, or until I/O is ready.
struct PollLimit {
  bool may_block = false;
  std::optional<Instant> deadline;
  // libuv counts the wait from loop time, and so ends it late by the work done since that was read. With the idle
  // metrics that Node turns on since 12.19, it looks once without waiting and reads the clock again.
  bool oversleeps = false;
};

// The world outside a loop. The real driver has libuv's clock and pool; the virtual one has its own,
// ruled by the chooser. A driver outlives the loop on it, and drops unfinished work without calling it.
class Driver {
 public:
  Driver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor) : loop_(loop), chooser_(chooser), monitor_(monitor) {}
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  [[nodiscard]] uv_loop_t* uv() const { return loop_; }
  [[nodiscard]] Chooser& chooser() const { return chooser_; }
  [[nodiscard]] Monitor& monitor() const { return monitor_; }
  CourseRecorder& course() { return course_; }
  virtual Clock& clock() = 0;
  virtual FileSystem& files() = 0;
  // For one more generator of random numbers.
  virtual std::uint64_t next_random_seed() = 0;
  // For each draw of random numbers: the seed that the schedule gives them, or 0.
  std::uint64_t seed_for_draw() {
    const std::uint64_t seed = chooser().seed_for_draw();
    monitor().point_reached(chooser().last_point(PointKind::random_draw));
    return seed;
  }
  virtual Process& process() = 0;
  virtual std::unique_ptr<Network> open_network(SocketPhases& phases, SocketRules rules) = 0;

  virtual void submit(PoolRequest request) = 0;
  virtual void expect(Arrival arrival) = 0;
  // Call before a synchronous operation that could see what the pool has done so far.
  virtual void catch_up() {}
  virtual std::unique_ptr<Wakeup> open_wakeup(Action serve) = 0;

  // Called last thing before libuv polls, and returns how long libuv may block. The virtual driver
  // waits and runs its ready work in here, and returns zero.
  virtual std::optional<Millis> poll(PollLimit limit) = 0;

  // Whether something that libuv knows nothing of keeps the loop alive.
  [[nodiscard]] virtual bool keeps_loop_alive() const { return false; }
  // How many open handles, such as a listening server, are known to do so.
  [[nodiscard]] virtual std::size_t open_handles() const { return 0; }
  // Whether a coming poll has, or may have, something to run.
  [[nodiscard]] virtual bool has_work_in_flight() const { return true; }
  // Whether a poll now could change anything, even with no request ready.
  [[nodiscard]] virtual bool has_work_for_poll() const { return true; }

  // Forgets every callback that it holds, so that what they capture can be freed in good order.
  virtual void drop_work() = 0;

 private:
  uv_loop_t* loop_;
  Chooser& chooser_;
  Monitor& monitor_;
  CourseRecorder course_{*this, chooser_};
};

}  // namespace phaseloop
