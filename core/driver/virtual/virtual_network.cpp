#include "core/driver/virtual/virtual_network.hpp"

#include <utility>

#include "core/driver/virtual/virtual_child.hpp"
#include "core/driver/virtual/virtual_datagram.hpp"
#include "core/driver/virtual/virtual_stream.hpp"

namespace phaseloop {

namespace {

Result<std::vector<std::string>> resolve_localhost_only(const std::string& name, int family) {
  if (name != "localhost" && !name.ends_with(".localhost")) return std::unexpected(UV_EAI_NONAME);
  return std::vector<std::string>{family == 6 ? "::1" : "127.0.0.1"};
}

class VirtualNetwork final : public Network {
 public:
  VirtualNetwork(VirtualDriver& driver, SocketPhases& phases, SocketRules rules)
      : driver_(driver), streams_{.poll_set = driver.poll_set(), .rules = rules} {
    driver.poll_set().set_phases(phases);
  }

  std::unique_ptr<StreamSocket> open_stream(StreamKind kind) override {
    return std::make_unique<VirtualStream>(streams_, kind);
  }
  std::unique_ptr<DatagramSocket> open_datagram() override {
    return std::make_unique<VirtualDatagram>(driver_.poll_set(), datagram_ports_);
  }
  [[nodiscard]] Resolver resolver() const override { return resolve_localhost_only; }
  [[nodiscard]] bool reaches_other_machines() const override { return false; }
  StatusCallback in_pending_phase(StatusCallback callback) override { return callback; }

  [[nodiscard]] ChildRules child_rules() const override { return {.allowed = driver_.child_starter() != nullptr}; }
  Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) override {
    if (!child_rules().allowed) return std::unexpected(UV_EPERM);
    return spawn_virtual_child(driver_, streams_, children_, command, std::move(exited));
  }
  Result<FinishedChild> run(const AwaitedCommand& awaited) override {
    if (!child_rules().allowed) return std::unexpected(UV_EPERM);
    return run_virtual_child(driver_, awaited);
  }

 private:
  VirtualDriver& driver_;
  StreamNetwork streams_;
  VirtualChildren children_;
  PortTable<VirtualDatagram> datagram_ports_;
};

}  // namespace

std::unique_ptr<Network> open_virtual_network(VirtualDriver& driver, SocketPhases& phases, SocketRules rules) {
  return std::make_unique<VirtualNetwork>(driver, phases, rules);
}

}  // namespace phaseloop
