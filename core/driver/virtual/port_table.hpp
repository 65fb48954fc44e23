#pragma once

#include <uv.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/driver/socket.hpp"

namespace phaseloop {

inline bool is_wildcard(const std::string& host) { return host == "0.0.0.0" || host == "::"; }
inline bool is_this_machine(const std::string& host) {
  return host.starts_with("127.") || host == "::1" || is_wildcard(host);
}

// The address from which this machine reaches `host`.
inline std::string loopback_for(const std::string& host) { return host.contains(':') ? "::1" : "127.0.0.1"; }

// Which virtual socket has which address. The virtual machine has only loopback addresses.
template <typename Owner>
class PortTable {
 public:
  // Port zero gets a free port, the same in every run.
  Result<Address> claim(Address address, Owner& owner) {
    if (!is_this_machine(address.host)) return std::unexpected(UV_EADDRNOTAVAIL);
    if (address.port == 0) address.port = next_free_port();
    return claim_path(std::move(address), owner);
  }

  Result<Address> claim_path(Address address, Owner& owner) {
    const auto clashes = [&](const auto& bound) {
      return covers(bound.first, address) || covers(address, bound.first);
    };
    if (std::ranges::any_of(bound_, clashes)) return std::unexpected(UV_EADDRINUSE);
    return bound_.emplace_back(std::move(address), &owner).first;
  }

  void release(const Owner& owner) {
    std::erase_if(bound_, [&](const auto& bound) { return bound.second == &owner; });
  }

  [[nodiscard]] Owner* owner_of(const Address& address) const {
    const auto found = std::ranges::find_if(bound_, [&](const auto& bound) { return covers(bound.first, address); });
    return found == bound_.end() ? nullptr : found->second;
  }

  int next_free_port() {
    const auto port_of = [](const auto& bound) { return bound.first.port; };
    do {
      last_port_ = last_port_ == highest_port ? lowest_port : last_port_ + 1;
    } while (std::ranges::contains(bound_, last_port_, port_of));
    return last_port_;
  }

 private:
  static constexpr int lowest_port = 40000;
  static constexpr int highest_port = 60999;

  // "::" takes IPv4 traffic too.
  static bool covers(const Address& bound, const Address& wanted) {
    if (bound.port != wanted.port) return false;
    return bound.host == wanted.host || bound.host == "::" || (bound.host == "0.0.0.0" && !wanted.host.contains(':'));
  }

  std::vector<std::pair<Address, Owner*>> bound_;
  int last_port_ = lowest_port;
};

}  // namespace phaseloop
