#include <string>

#include "core/loop/hash.hpp"
#include "core/schedule/token.hpp"
#include "test/fuzz/fuzzer.hpp"

namespace phaseloop::fuzz {
namespace {

// Chance alone would hardly ever get past the checksum.
std::string with_checksum(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  std::uint64_t hash = 0;
  for (const char character : text) hash = fold_hash(hash, static_cast<unsigned char>(character));
  return std::string(text) + digits[hash / 36 / 36 % 36] + digits[hash / 36 % 36] + digits[hash % 36];
}

// A token is refused with a reason, or stands for what its own encoding does.
void try_token(std::string_view text) {
  const auto token = decode_token(text);
  require(token ? decode_token(encode_token(*token)) == *token : !token.error().empty());
}

}  // namespace

void try_input(std::string_view input) {
  static const bool checksum_is_current = decode_token(with_checksum("v1c1-node24-0-0000")).has_value();
  require(checksum_is_current);
  try_token(input);
  try_token(with_checksum(input));
}

}  // namespace phaseloop::fuzz
