// native:crypto, on OpenSSL.
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>

#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

// What Node's own OpenSSL takes. See docs/virtual-io.md.
constexpr Nanos pbkdf2_round_narrow = 150;
constexpr Nanos pbkdf2_round_wide = 480;
constexpr Nanos scrypt_block = 340;
constexpr int narrow_digest_size = 32;

const unsigned char* unsigned_data(const std::string& bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// `produce` fills `size` bytes and says whether it could.
Result<Bytes> produce_bytes(std::int64_t size, auto produce) {
  Bytes bytes{std::string(static_cast<std::size_t>(size), '\0')};
  if (size > 0 && !produce(reinterpret_cast<unsigned char*>(bytes.data.data()))) return std::unexpected(UV_EINVAL);
  return bytes;
}

const EVP_MD* digest_argument(const Call& call, std::size_t index) {
  return EVP_get_digestbyname(call.string(index).c_str());
}

Value digest_size(Call& call) {
  const EVP_MD* algorithm = digest_argument(call, 0);
  return Value::number(algorithm == nullptr ? 0 : EVP_MD_get_size(algorithm));
}

Rate rate_of_hash(const EVP_MD* algorithm) {
  switch (EVP_MD_get_type(algorithm)) {
    case NID_sha1:
    case NID_sha224:
    case NID_sha256:
      return Rate::sha256;
    case NID_sha384:
    case NID_sha512:
    case NID_sha512_224:
    case NID_sha512_256:
      return Rate::sha512;
    case NID_md5:
      return Rate::md5;
    default:
      return Rate::other_hash;
  }
}

// Node hashes as the data comes, whereas the library keeps it for the end.
Value charge_hashing(Call& call) {
  if (call.host().has_rates()) call.host().spend_on(rate_of_hash(digest_argument(call, 0)), call.number(1));
  return {};
}

Value compute_digest(Call& call) {
  const EVP_MD* algorithm = digest_argument(call, 0);
  const auto size = static_cast<double>(call.bytes(1).size());
  call.host().spend_on(Rate::hash_call, 1);
  return run_or_submit(
      call, 2, "crypto.subtle.digest",
      [algorithm, data = copy_bytes(call, 1)] {
        return produce_bytes(EVP_MD_get_size(algorithm), [&](unsigned char* into) {
          return EVP_Digest(data.data(), data.size(), into, nullptr, algorithm, nullptr) == 1;
        });
      },
      call.has(2) ? call.host().costs().time_for(rate_of_hash(algorithm), size) : 0);
}

Value compute_hmac(Call& call) {
  const EVP_MD* algorithm = digest_argument(call, 0);
  const std::string key = copy_bytes(call, 1);
  const std::string data = copy_bytes(call, 2);
  call.host().spend_on(Rate::hash_call, 1);
  return to_script(call.ctx, produce_bytes(EVP_MD_get_size(algorithm), [&](unsigned char* into) {
                     return HMAC(algorithm, key.data(), static_cast<int>(key.size()), unsigned_data(data), data.size(),
                                 into, nullptr) != nullptr;
                   }));
}

Value random_bytes(Call& call) {
  const std::int64_t size = call.integer(0);
  auto bytes = produce_bytes(size, [&](unsigned char* into) {
    return call.host().driver().process().fill_randomly(
               {reinterpret_cast<char*>(into), static_cast<std::size_t>(size)}) == 0;
  });
  return run_or_submit(
      call, 1, "crypto.randomBytes", [bytes = std::move(bytes)] { return bytes; },
      call.host().costs().time_for(Rate::random, static_cast<double>(size)));
}

// Key derivation is slow on purpose, and depends on its arguments alone.
template <typename Derive>
auto derivation(const Call& call, std::size_t arguments, Derive derive) {
  std::vector<std::string> key{copy_bytes(call, 0), copy_bytes(call, 1)};
  for (std::size_t index = key.size(); index < arguments; ++index) key.push_back(call.string(index));
  return [key = std::move(key), derive, &process = call.host().driver().process()] {
    const auto work = [&] {
      return derive(key[0], key[1]).transform([](Bytes bytes) { return std::move(bytes.data); });
    };
    return process.compute(key, work).transform([](std::string data) { return Bytes{std::move(data)}; });
  };
}

Value derive_by_pbkdf2(Call& call) {
  const int size = int_argument(call, 2);
  const int iterations = int_argument(call, 3);
  const EVP_MD* algorithm = digest_argument(call, 4);
  const auto derive = [=](const std::string& password, const std::string& salt) {
    return produce_bytes(size, [&](unsigned char* into) {
      return PKCS5_PBKDF2_HMAC(password.data(), static_cast<int>(password.size()), unsigned_data(salt),
                               static_cast<int>(salt.size()), iterations, algorithm, size, into) == 1;
    });
  };
  const Nanos block_size = EVP_MD_get_size(algorithm);
  const Nanos rounds = (size + block_size - 1) / block_size * iterations;
  return run_or_submit(call, 5, "crypto.pbkdf2", derivation(call, 5, derive),
                       rounds * (block_size <= narrow_digest_size ? pbkdf2_round_narrow : pbkdf2_round_wide));
}

Value derive_by_scrypt(Call& call) {
  const auto argument = [&](std::size_t index) { return static_cast<std::uint64_t>(call.integer(index)); };
  const auto derive = [size = argument(2), cost = argument(3), block_size = argument(4), parallelism = argument(5)](
                          const std::string& password, const std::string& salt) {
    return produce_bytes(static_cast<std::int64_t>(size), [&](unsigned char* into) {
      return EVP_PBE_scrypt(password.data(), password.size(), unsigned_data(salt), salt.size(), cost, block_size,
                            parallelism, UINT64_MAX, into, size) == 1;
    });
  };
  return run_or_submit(call, 6, "crypto.scrypt", derivation(call, 6, derive),
                       call.integer(3) * call.integer(4) * call.integer(5) * scrypt_block);
}

const NativeModule crypto_module("native:crypto", [](Realm& /*realm*/, const Value& exports) {
  // The machine's OpenSSL settings are for another build of the library.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
  define<digest_size>(exports, "digestSize");
  define<charge_hashing>(exports, "chargeHashing");
  define<compute_digest>(exports, "digest");
  define<compute_hmac>(exports, "hmac");
  define<random_bytes>(exports, "randomBytes");
  define<derive_by_pbkdf2>(exports, "pbkdf2");
  define<derive_by_scrypt>(exports, "scrypt");
});

}  // namespace
}  // namespace phaseloop::js
