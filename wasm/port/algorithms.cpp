// OpenSSL is too large for a web page, so the host computes these.
#include "bindings/node/crypto/algorithms.hpp"

#include <algorithm>
#include <map>

#include "wasm/port/host_call.hpp"

namespace phaseloop::js::algorithms {
namespace {

std::optional<std::string> only_word(wasm::Words reply) {
  if (reply.empty()) return std::nullopt;
  return std::move(reply.front());
}

}  // namespace

std::size_t size_of(const std::string& digest) { return hash(digest, "").value_or("").size(); }

// By what it gives, since a digest has many names.
Family family_of(const std::string& digest) {
  static std::map<std::string, Family> known;
  if (const auto found = known.find(digest); found != known.end()) return found->second;
  const auto is_one_of = [own = hash(digest, "")](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&own](const char* name) { return hash(name, "") == own; });
  };
  if (is_one_of({"sha256", "sha1", "sha224"})) return known[digest] = Family::sha256;
  if (is_one_of({"sha512", "sha384", "sha512-224", "sha512-256"})) return known[digest] = Family::sha512;
  return known[digest] = is_one_of({"md5"}) ? Family::md5 : Family::other;
}

std::optional<std::string> hash(const std::string& digest, std::string_view data) {
  return only_word(wasm::ask_host("crypto.hash", digest, data));
}

std::optional<std::string> hmac(const std::string& digest, std::string_view key, std::string_view data) {
  return only_word(wasm::ask_host("crypto.hmac", digest, key, data));
}

std::optional<std::string> pbkdf2(const std::string& digest, std::string_view password, std::string_view salt,
                                  int iterations, std::size_t size) {
  if (size == 0) return "";
  return only_word(wasm::ask_host("crypto.pbkdf2", digest, password, salt, iterations, size));
}

std::optional<std::string> scrypt(std::string_view password, std::string_view salt, ScryptWork work, std::size_t size) {
  if (size == 0) return "";
  return only_word(wasm::ask_host("crypto.scrypt", password, salt, work.cost, work.block_size, work.parallelism, size));
}

std::string to_base64(std::string_view bytes) { return std::move(wasm::ask_host("crypto.base64", bytes).front()); }

}  // namespace phaseloop::js::algorithms
