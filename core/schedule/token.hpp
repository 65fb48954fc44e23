#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

#include "core/driver/costs.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// A schedule as users keep it, such as "v1c1-node24-s2p1.t1m1-8f3kq2": the versions of the format and
// of the cost tables, the host, the departures ("0" for none), then the order's digest and a checksum.
struct Token {
  std::string host;
  Schedule schedule;
  // From short_digest().
  std::uint32_t order_digest = 0;
  int cost_version = cost_table_version;

  friend bool operator==(const Token&, const Token&) = default;
};

// The characters that end a token, by which a damaged one is known.
std::string checksum_of(std::string_view text);

std::uint32_t short_digest(std::uint64_t order_digest);

std::string encode_token(const Token& token);
// The error says what is wrong with the token, as the end of a sentence.
std::expected<Token, std::string> decode_token(std::string_view text);

}  // namespace phaseloop
