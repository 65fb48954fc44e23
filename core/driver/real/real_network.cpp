#include "core/driver/real/real_network.hpp"

#include <array>
#include <utility>

#include "core/driver/real/captured_child.hpp"
#include "core/driver/real/real_child.hpp"
#include "core/driver/real/real_socket.hpp"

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

class RealNetwork final : public Network {
 public:
  RealNetwork(Driver& driver, SocketPhases& phases, SocketRules rules)
      : driver_(driver), phases_(phases), rules_(rules) {}

  std::unique_ptr<StreamSocket> open_stream(StreamKind kind) override {
    return open_real_stream(driver_.uv(), kind, rules_);
  }
  std::unique_ptr<DatagramSocket> open_datagram() override { return open_real_datagram(driver_.uv()); }
  [[nodiscard]] Resolver resolver() const override { return resolve_on_machine; }
  [[nodiscard]] bool reaches_other_machines() const override { return true; }

  // The linked libuv runs its pending callbacks inside what the loop sees as poll, whatever the profile.
  StatusCallback in_pending_phase(StatusCallback callback) override {
    return [this, callback = std::move(callback)](Status status) mutable {
      if (driver_.monitor().phase() != Phase::poll) return callback(status);
      phases_.run_when_pending([callback = std::move(callback), status]() mutable { callback(status); });
    };
  }

  [[nodiscard]] ChildRules child_rules() const override { return {.allowed = true, .share_descriptors = true}; }
  Result<Spawned> spawn(const ChildCommand& command, ExitCallback exited) override {
    return spawn_real_child(driver_.uv(), command, rules_, std::move(exited));
  }
  Result<FinishedChild> run(const AwaitedCommand& awaited) override {
    return run_child_to_end(start_captured_child, awaited);
  }

 private:
  Driver& driver_;
  SocketPhases& phases_;
  SocketRules rules_;
};

}  // namespace

std::unique_ptr<Network> open_real_network(Driver& driver, SocketPhases& phases, SocketRules rules) {
  return std::make_unique<RealNetwork>(driver, phases, rules);
}

}  // namespace phaseloop
