#pragma once

// The processor time that counts against a run's limits. Compiling is left out, so that loading a large package is
// never taken for an endless loop.

#include <algorithm>
#include <atomic>
#include <ctime>

namespace phaseloop {

// While one exists, counted time stands still. They may nest.
class UncountedWork {
 public:
  UncountedWork() {
    if (is_outermost_) began() = std::clock();
  }
  UncountedWork(const UncountedWork&) = delete;
  UncountedWork& operator=(const UncountedWork&) = delete;
  ~UncountedWork() {
    if (is_outermost_) total() += std::clock() - began().exchange(never);
  }

  // As std::clock, of which only differences mean anything. A signal handler may call it.
  static std::clock_t counted_clock() {
    const std::clock_t now = std::clock();
    const std::clock_t since = began();
    return now - std::min(total() + (since == never ? 0 : now - since), most_uncounted);
  }

 private:
  static constexpr std::clock_t never = -1;
  // A script that makes up new modules for ever must still be stopped.
  static constexpr std::clock_t most_uncounted = 60 * CLOCKS_PER_SEC;

  static std::atomic<std::clock_t>& began() {
    static constinit std::atomic<std::clock_t> time{never};
    return time;
  }
  static std::atomic<std::clock_t>& total() {
    static constinit std::atomic<std::clock_t> time{0};
    return time;
  }

  bool is_outermost_ = began() == never;
};

}  // namespace phaseloop
