// native:crypto
#include <algorithm>
#include <array>

#include "bindings/node/crypto/algorithms.hpp"
#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

// What Node's own OpenSSL takes. See docs/virtual-io.md.
constexpr Nanos pbkdf2_round_narrow = 150;
constexpr Nanos pbkdf2_round_wide = 480;
constexpr Nanos scrypt_block = 340;
constexpr int narrow_digest_size = 32;

Result<Bytes> as_result(std::optional<std::string> bytes) {
  if (!bytes) return std::unexpected(UV_EINVAL);
  return Bytes{std::move(*bytes)};
}

Value digest_size(Call& call) { return Value::number(static_cast<double>(algorithms::size_of(call.string(0)))); }

Rate rate_of_hash(const std::string& digest) {
  constexpr std::array by_family{Rate::sha256, Rate::sha512, Rate::md5, Rate::other_hash};
  return by_family.at(std::to_underlying(algorithms::family_of(digest)));
}

// Node hashes as the data comes, whereas the library keeps it for the end.
Value charge_hashing(Call& call) {
  if (call.host().has_rates()) call.host().spend_on(rate_of_hash(call.string(0)), call.number(1));
  return {};
}

Value compute_digest(Call& call) {
  const std::string digest = call.string(0);
  const auto size = static_cast<double>(call.bytes(1).size());
  call.host().spend_on(Rate::hash_call, 1);
  return run_or_submit(
      call, 2, "crypto.subtle.digest",
      [digest, data = copy_bytes(call, 1)] { return as_result(algorithms::hash(digest, data)); },
      call.has(2) ? call.host().costs().time_for(rate_of_hash(digest), size) : 0);
}

Value compute_hmac(Call& call) {
  call.host().spend_on(Rate::hash_call, 1);
  return to_script(call.ctx, as_result(algorithms::hmac(call.string(0), copy_bytes(call, 1), copy_bytes(call, 2))));
}

Value random_bytes(Call& call) {
  const std::int64_t size = call.integer(0);
  std::optional<std::string> drawn(std::in_place, static_cast<std::size_t>(size), '\0');
  if (size > 0 && call.host().driver().process().fill_randomly(*drawn) != 0) drawn.reset();
  return run_or_submit(
      call, 1, "crypto.randomBytes", [bytes = as_result(std::move(drawn))] { return bytes; },
      call.host().costs().time_for(Rate::random, static_cast<double>(size)));
}

// Key derivation is slow on purpose, and depends on its arguments alone.
template <typename Derive>
auto derivation(const Call& call, std::size_t arguments, Derive derive) {
  std::vector<std::string> key{copy_bytes(call, 0), copy_bytes(call, 1)};
  for (std::size_t index = key.size(); index < arguments; ++index) key.push_back(call.string(index));
  return [key = std::move(key), derive, &process = call.host().driver().process()] {
    const auto work = [&] {
      return as_result(derive(key[0], key[1])).transform([](Bytes bytes) { return std::move(bytes.data); });
    };
    return process.compute(key, work).transform([](std::string data) { return Bytes{std::move(data)}; });
  };
}

Value derive_by_pbkdf2(Call& call) {
  const int size = int_argument(call, 2);
  const int iterations = int_argument(call, 3);
  const std::string digest = call.string(4);
  const auto derive = [=](const std::string& password, const std::string& salt) {
    return algorithms::pbkdf2(digest, password, salt, iterations, size);
  };
  const auto block_size = static_cast<Nanos>(algorithms::size_of(digest));
  const Nanos rounds = (size + block_size - 1) / block_size * iterations;
  return run_or_submit(call, 5, "crypto.pbkdf2", derivation(call, 5, derive),
                       rounds * (block_size <= narrow_digest_size ? pbkdf2_round_narrow : pbkdf2_round_wide));
}

Value derive_by_scrypt(Call& call) {
  const auto argument = [&](std::size_t index) { return static_cast<std::uint64_t>(call.integer(index)); };
  const algorithms::ScryptWork work{.cost = argument(3), .block_size = argument(4), .parallelism = argument(5)};
  const auto derive = [size = argument(2), work](const std::string& password, const std::string& salt) {
    return algorithms::scrypt(password, salt, work, size);
  };
  return run_or_submit(call, 6, "crypto.scrypt", derivation(call, 6, derive),
                       call.integer(3) * call.integer(4) * call.integer(5) * scrypt_block);
}

const NativeModule crypto_module("native:crypto", [](Realm& /*realm*/, const Value& exports) {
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
