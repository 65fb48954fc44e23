#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "bindings/node/crypto/algorithms.hpp"

namespace phaseloop::js::algorithms {
namespace {

// The machine's OpenSSL settings are for another build of the library.
void start_openssl() { OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr); }

const EVP_MD* find_digest(const std::string& name) {
  start_openssl();
  return EVP_get_digestbyname(name.c_str());
}

const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

int length_of(std::string_view bytes) { return static_cast<int>(bytes.size()); }

// `fill` writes `size` bytes and says whether it could.
std::optional<std::string> filled(std::size_t size, auto fill) {
  std::string bytes(size, '\0');
  if (size > 0 && !fill(reinterpret_cast<unsigned char*>(bytes.data()))) return std::nullopt;
  return bytes;
}

}  // namespace

std::size_t size_of(const std::string& digest) {
  const EVP_MD* found = find_digest(digest);
  return found == nullptr ? 0 : EVP_MD_get_size(found);
}

Family family_of(const std::string& digest) {
  switch (EVP_MD_get_type(find_digest(digest))) {
    case NID_sha1:
    case NID_sha224:
    case NID_sha256:
      return Family::sha256;
    case NID_sha384:
    case NID_sha512:
    case NID_sha512_224:
    case NID_sha512_256:
      return Family::sha512;
    case NID_md5:
      return Family::md5;
    default:
      return Family::other;
  }
}

std::optional<std::string> hash(const std::string& digest, std::string_view data) {
  return filled(size_of(digest), [&](unsigned char* into) {
    return EVP_Digest(data.data(), data.size(), into, nullptr, find_digest(digest), nullptr) == 1;
  });
}

std::optional<std::string> hmac(const std::string& digest, std::string_view key, std::string_view data) {
  return filled(size_of(digest), [&](unsigned char* into) {
    return HMAC(find_digest(digest), key.data(), length_of(key), unsigned_data(data), data.size(), into, nullptr) !=
           nullptr;
  });
}

std::optional<std::string> pbkdf2(const std::string& digest, std::string_view password, std::string_view salt,
                                  int iterations, std::size_t size) {
  return filled(size, [&](unsigned char* into) {
    const char* letters = password.data();
    return PKCS5_PBKDF2_HMAC(letters, length_of(password), unsigned_data(salt), length_of(salt), iterations,
                             find_digest(digest), static_cast<int>(size), into) == 1;
  });
}

std::optional<std::string> scrypt(std::string_view password, std::string_view salt, ScryptWork work, std::size_t size) {
  start_openssl();
  return filled(size, [&](unsigned char* into) {
    return EVP_PBE_scrypt(password.data(), password.size(), unsigned_data(salt), salt.size(), work.cost,
                          work.block_size, work.parallelism, UINT64_MAX, into, size) == 1;
  });
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), unsigned_data(bytes), length_of(bytes));
  return text;
}

}  // namespace phaseloop::js::algorithms
