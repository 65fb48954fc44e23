#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/driver/child.hpp"
#include "core/driver/socket.hpp"

namespace phaseloop {

// Where a run's sockets and child processes come from: libuv on the real driver, memory on the virtual one.
// It outlives all that it opens.
class Network {
 public:
  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  virtual ~Network() = default;

  virtual std::unique_ptr<StreamSocket> open_stream(StreamKind kind) = 0;
  virtual std::unique_ptr<DatagramSocket> open_datagram() = 0;
  [[nodiscard]] virtual bool reaches_other_machines() const = 0;
  // For the callback of a shutdown or a send, so that one which finishes at once is called in the loop's pending phase.
  virtual StatusCallback in_pending_phase(StatusCallback callback) = 0;

  struct ChildRules {
    bool allowed = false;
    // Whether a child can be given the run's own files and output.
    bool share_descriptors = false;
  };
  [[nodiscard]] virtual ChildRules child_rules() const = 0;
  virtual Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) = 0;
  // Blocks until the child has ended.
  virtual Result<FinishedChild> run(const AwaitedCommand& awaited) = 0;

  // Gives the IP addresses of a host name, in `family` (4, 6, or 0 for both). It blocks, and may run on the pool.
  using Resolver = Result<std::vector<std::string>> (*)(const std::string& name, int family);
  [[nodiscard]] virtual Resolver resolver() const = 0;
};

}  // namespace phaseloop
