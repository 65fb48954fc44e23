#pragma once

#include <uv.h>

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/driver/clock.hpp"
#include "core/driver/course_recorder.hpp"
#include "core/driver/file_system.hpp"
#include "core/driver/network.hpp"
#include "core/driver/path_watch.hpp"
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
  // libuv lets slow work, such as looking up a name, have only half of the pool's threads.
  bool slow = false;
};

// Something that one thread of the program sends to another.
struct Letter {
  FineInstant sent;
  Nanos typical = 0;
  // Letters of one channel keep their order. Null for none.
  const void* channel = nullptr;
  // Is told when the letter arrived. It may signal a wake-up, but must not enter the program.
  Function<void(FineInstant)> arrived;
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
  // Runs `listener` in a poll phase for each change to a file, or to a directory's entries.
  virtual Result<std::unique_ptr<PathWatch>> watch_path(const std::string& path, PathListener listener) = 0;

  // The driver of one more thread, with the same files, which begins at `start`. It must not outlive this one.
  // From then on `poll` blocks on neither: the threads take turns, and wait through the three functions that follow.
  virtual std::unique_ptr<Driver> open_thread(uv_loop_t* loop, Monitor& monitor, FineInstant start) = 0;
  // When a poll would return, as far as is known now.
  virtual std::optional<FineInstant> ready_at(PollLimit limit) = 0;
  // Waits until the outside world has something for one of `threads`. Says whether any time was left to wait.
  virtual bool wait_for_any(std::span<Driver* const> /*threads*/, std::optional<FineInstant> /*until*/) {
    return false;
  }
  // Moves a clock that is this thread's own to the end of the coming poll's wait. Says whether it did.
  virtual bool sleep_before_poll(PollLimit /*limit*/) { return false; }
  virtual void receive(Letter letter) = 0;
  // Takes in the letters that have arrived since poll looked.
  virtual void collect_letters() = 0;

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
