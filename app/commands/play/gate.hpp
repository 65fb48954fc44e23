// Who may talk to the server of `play`, whichever library serves it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace phaseloop::app {

inline constexpr const char* loopback_address = "127.0.0.1";
// The largest script, with room for its escapes in JSON.
inline constexpr std::size_t max_request_bytes = std::size_t{32} << 20U;
inline constexpr auto reply_headers = std::to_array<std::pair<const char*, const char*>>({
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
});

class Gate {
 public:
  // Draws the random token that every request must repeat.
  Gate();

  // The page's, with the token.
  [[nodiscard]] std::string address(int port) const;
  // Why a request with these headers and this token is refused, or null.
  [[nodiscard]] const char* refusal(const std::string& host, const std::optional<std::string>& origin,
                                    std::string_view token) const;

 private:
  std::string token_;
};

std::string why_not_listening(int port);

}  // namespace phaseloop::app
