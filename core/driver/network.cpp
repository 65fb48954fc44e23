#include "core/driver/network.hpp"

#include <array>
#include <utility>

#include "core/driver/real/real_socket.hpp"
#include "core/driver/virtual/virtual_child.hpp"
#include "core/driver/virtual/virtual_datagram.hpp"
#include "core/driver/virtual/virtual_stream.hpp"

namespace phaseloop {
namespace {

Result<std::vector<std::string>> resolve_on_machine(const std::string& name, int family) {
  addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
  if (family != 0) hints.ai_family = family == 4 ? AF_INET : AF_INET6;
  // Even a blocking request counts itself on its loop, so it needs one that no other thread touches.
  uv_loop_t loop{};
  if (const Status status = uv_loop_init(&loop); status < 0) return std::unexpected(status);
  const std::unique_ptr<uv_loop_t, decltype(&uv_loop_close)> closes_loop(&loop, uv_loop_close);
  uv_getaddrinfo_t request{};
  const Status status = uv_getaddrinfo(&loop, &request, nullptr, name.c_str(), nullptr, &hints);
  if (status < 0) return std::unexpected(status);

  const std::unique_ptr<addrinfo, decltype(&uv_freeaddrinfo)> found(request.addrinfo, uv_freeaddrinfo);
  std::vector<std::string> addresses;
  for (const addrinfo* entry = found.get(); entry != nullptr; entry = entry->ai_next) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (uv_ip_name(entry->ai_addr, text.data(), text.size()) == 0) addresses.emplace_back(text.data());
  }
  return addresses;
}

Result<std::vector<std::string>> resolve_localhost_only(const std::string& name, int family) {
  if (name != "localhost" && !name.ends_with(".localhost")) return std::unexpected(UV_EAI_NONAME);
  return std::vector<std::string>{family == 6 ? "::1" : "127.0.0.1"};
}

class RealNetwork final : public Network {
 public:
  RealNetwork(uv_loop_t* loop, SocketRules rules) : loop_(loop), rules_(rules) {}

  std::unique_ptr<StreamSocket> open_stream(StreamKind kind) override { return open_real_stream(loop_, kind, rules_); }
  std::unique_ptr<DatagramSocket> open_datagram() override { return open_real_datagram(loop_); }
  Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) override {
    return spawn_real_child(loop_, command, rules_, std::move(exited));
  }
  [[nodiscard]] Resolver resolver() const override { return resolve_on_machine; }

 private:
  uv_loop_t* loop_;
  SocketRules rules_;
};

class VirtualNetwork final : public Network {
 public:
  VirtualNetwork(VirtualDriver& driver, SocketPhases& phases, SocketRules rules)
      : driver_(driver), poll_set_(driver, phases), streams_{.poll_set = poll_set_, .rules = rules} {}

  std::unique_ptr<StreamSocket> open_stream(StreamKind kind) override {
    return std::make_unique<VirtualStream>(streams_, kind);
  }
  std::unique_ptr<DatagramSocket> open_datagram() override {
    return std::make_unique<VirtualDatagram>(poll_set_, datagram_ports_);
  }
  Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) override {
    return spawn_virtual_child(driver_, streams_, command, std::move(exited));
  }
  [[nodiscard]] Resolver resolver() const override { return resolve_localhost_only; }

 private:
  VirtualDriver& driver_;
  PollSet poll_set_;
  StreamNetwork streams_;
  PortTable<VirtualDatagram> datagram_ports_;
};

}  // namespace

std::unique_ptr<Network> Network::create(Driver& driver, SocketPhases& phases, SocketRules rules) {
  if (VirtualDriver* in_memory = driver.as_virtual())
    return std::make_unique<VirtualNetwork>(*in_memory, phases, rules);
  return std::make_unique<RealNetwork>(driver.uv(), rules);
}

}  // namespace phaseloop
