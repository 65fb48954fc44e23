#pragma once

// Node's threads, each with a loop and a clock of its own, on one thread of ours. The one that is furthest behind in
// time always goes next, so a poll sees all that was sent before it. A thread that stays in one callback for long has
// the others run on top of its stack.

#include <cstdint>
#include <optional>
#include <vector>

#include "phases/node/loop.hpp"

namespace phaseloop::node {

class Thread {
 public:
  Thread() = default;
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  virtual ~Thread() = default;

  virtual Loop& loop() = 0;
  // Runs the next part of its life, and says whether more is to come. After the last, `loop` is not called again.
  virtual bool advance() = 0;

  // Has it stopped when its clock gets there, even in the middle of a callback.
  void stop_at(FineInstant moment) { stop_at_ = moment; }
  // Ends its `Threads::wait`.
  void wake(FineInstant moment) {
    woken_ = true;
    waits_until_ = moment;
  }

 private:
  friend class Threads;

  Driver& driver() { return loop().driver(); }

  std::optional<FineInstant> stop_at_;
  bool on_stack_ = false;
  bool waiting_ = false;
  bool woken_ = false;
  std::optional<FineInstant> waits_until_;
};

class Threads {
 public:
  // The main thread is in the middle of a part, which it must finish before it calls `run`.
  explicit Threads(Thread& main);

  void add(Thread& thread);
  // Returns when all have ended, as they do with the main thread.
  void run();

  // Lets the others catch up with a thread that is busy.
  void run_others(Thread& busy);
  enum class Waited : std::uint8_t {
    woken,
    timed_out,
    // Only a thread further down the stack could wake it.
    stuck,
  };
  // Holds a thread, as Atomics.wait does, while the others go on.
  Waited wait(Thread& waiter, std::optional<Nanos> timeout, bool can_be_woken);

  // Whether a thread ever had to go ahead of one that was held up further down the stack.
  [[nodiscard]] bool has_lost_order() const { return has_lost_order_; }

 private:
  struct Next {
    Thread* thread = nullptr;
    std::optional<FineInstant> at;
    bool stops = false;
  };

  // Does the next thing, unless that comes after `horizon` or there is none.
  bool step(std::optional<FineInstant> horizon);
  Next find_next();
  void advance(Thread& thread);
  // The soonest that a thread under `top` could go on, or else `latest`.
  std::optional<FineInstant> horizon_for(const Thread& top, std::optional<FineInstant> latest);

  Driver& main_driver_;
  Chooser& chooser_;
  const Thread* main_;
  std::vector<Thread*> living_;
  bool has_lost_order_ = false;
};

}  // namespace phaseloop::node
