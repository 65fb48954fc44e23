#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/driver/child.hpp"
#include "core/driver/driver.hpp"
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

  static std::unique_ptr<Network> create(Driver& driver, SocketPhases& phases, SocketRules rules);

  virtual std::unique_ptr<StreamSocket> open_stream(StreamKind kind) = 0;
  virtual std::unique_ptr<DatagramSocket> open_datagram() = 0;
  virtual Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) = 0;

  // Gives the IP addresses of a host name, in `family` (4, 6, or 0 for both). It blocks, and may run on the pool.
  using Resolver = Result<std::vector<std::string>> (*)(const std::string& name, int family);
  [[nodiscard]] virtual Resolver resolver() const = 0;
};

}  // namespace phaseloop
