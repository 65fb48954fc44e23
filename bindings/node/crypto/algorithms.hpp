// What is taken from a cryptographic library. A digest goes by any name that Node has for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace phaseloop::js::algorithms {

// Digests of one family take about as long as each other.
enum class Family : std::uint8_t { sha256, sha512, md5, other };

// 0 if there is no such digest.
std::size_t size_of(const std::string& digest);
Family family_of(const std::string& digest);

// Each gives nothing if its arguments will not do.
std::optional<std::string> hash(const std::string& digest, std::string_view data);
std::optional<std::string> hmac(const std::string& digest, std::string_view key, std::string_view data);
std::optional<std::string> pbkdf2(const std::string& digest, std::string_view password, std::string_view salt,
                                  int iterations, std::size_t size);

struct ScryptWork {
  std::uint64_t cost = 0;
  std::uint64_t block_size = 0;
  std::uint64_t parallelism = 0;
};
std::optional<std::string> scrypt(std::string_view password, std::string_view salt, ScryptWork work, std::size_t size);

std::string to_base64(std::string_view bytes);

}  // namespace phaseloop::js::algorithms
