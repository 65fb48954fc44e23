#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "core/search/runners/worker_pool.hpp"

namespace phaseloop {

// One worker of a pool, which starts as a copy of this process. Each platform has its own source for this class and for
// WorkerPool::Channel.
class WorkerProcess {
 public:
  WorkerProcess(const WorkerPool::Server& server, std::chrono::duration<double> patience,
                std::span<const WorkerProcess* const> others);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  // If the worker has died, `receive` says so.
  void send(const std::string& question) const;
  [[nodiscard]] WorkerPool::Answer receive() const;

  // Those that have something to receive, or none once the time is up.
  static std::vector<const WorkerProcess*> wait_for_any(std::span<const WorkerProcess* const> workers,
                                                        std::chrono::milliseconds limit);

 private:
  int id_ = -1;
  [[maybe_unused]] int socket_ = -1;
};

}  // namespace phaseloop
