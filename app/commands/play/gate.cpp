#include "app/commands/play/gate.hpp"

#include <unistd.h>

#include "app/cli/options.hpp"

namespace phaseloop::app {
namespace {

// Takes as long wherever the two differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

std::string origin_at(int port) { return std::string("http://") + loopback_address + ":" + std::to_string(port); }

}  // namespace

Gate::Gate() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw UsageError("the system gave no random bytes for a token");
  constexpr std::string_view digits = "0123456789abcdef";
  for (const unsigned char byte : bytes) token_ += {digits[byte / 16], digits[byte % 16]};
}

std::string Gate::address(int port) const { return origin_at(port) + "/?token=" + token_; }

// Host shuts out a name that another site has pointed at this machine, Origin shuts out other pages, and the token
// other users. Any port will do, so that the server can be reached through a tunnel.
const char* Gate::refusal(const std::string& host, const std::optional<std::string>& origin,
                          std::string_view token) const {
  const std::string name = host.substr(0, host.rfind(':'));
  if (name != loopback_address && name != "localhost") return "This server answers only to 127.0.0.1 and localhost.";
  if (origin && *origin != "http://" + host) return "This server answers only to its own page.";
  if (!is_same_secret(token, token_)) {
    return "The token is missing or out of date. Open the address that phaseloop play printed.";
  }
  return nullptr;
}

std::string why_not_listening(int port) { return "cannot listen on " + origin_at(port) + "; choose another --port"; }

}  // namespace phaseloop::app
