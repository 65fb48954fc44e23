#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "app/real/process.hpp"

namespace phaseloop::app {

// Runs commands that start processes of their own, and leaves none of those behind. On Linux that includes the ones
// that have left their process group. While it lives, a signal to end is only noted. Use it on the main thread.
class Supervisor {
 public:
  struct Job {
    Invocation invocation;
    std::chrono::milliseconds limit{};
  };
  struct Finished {
    ProcessResult result;
    std::chrono::milliseconds duration{};
  };

  Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  // Runs the jobs side by side, and calls `meanwhile` often. Throws as run_process does.
  std::vector<Finished> run(std::span<const Job> jobs, const std::function<void()>& meanwhile = {});

 private:
  class Signals;

  [[nodiscard]] std::vector<int> orphans() const;
  void end_orphans() const;

  std::unique_ptr<Signals> signals_;
  // A shell that became this program may have had children, which are not ours to end.
  std::vector<int> earlier_children_;
};

}  // namespace phaseloop::app
