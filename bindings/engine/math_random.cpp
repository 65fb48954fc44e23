#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/time_and_chance.hpp"
#include "core/loop/hash.hpp"

namespace phaseloop::js {
namespace {

// xorshift64*, as in QuickJS. Another generator would change what saved schedules replay.
class RandomNumbers {
 public:
  explicit RandomNumbers(Realm& realm) : driver_(realm.host().driver()), first_state_(driver_.next_random_seed()) {}

  // The first two seeds lean to the ends of the range, which an even spread seldom reaches.
  double draw() {
    const std::uint64_t seed = driver_.seed_for_draw();
    // A state of zero would stay zero.
    if (std::exchange(seed_, seed) != seed)
      state_ = std::max<std::uint64_t>(seed == 0 ? first_state_ : fold_hash(first_state_, seed), 1);
    const double even = next();
    if (seed != 1 && seed != 2) return even;
    const double cube = even * even * even;
    const double low = cube * cube * cube;
    return seed == 1 ? low : std::max(0.0, 1 - 0x1p-52 - low);
  }

 private:
  double next() {
    state_ ^= state_ >> 12U;
    state_ ^= state_ << 25U;
    state_ ^= state_ >> 27U;
    const std::uint64_t top_52_bits = (state_ * 0x2545F4914F6CDD1DU) >> 12U;
    return static_cast<double>(top_52_bits) * 0x1p-52;
  }

  Driver& driver_;
  std::uint64_t first_state_;
  std::optional<std::uint64_t> seed_;
  std::uint64_t state_ = 0;
};

Value math_random(Call& call) { return Value::number(call.realm().state<RandomNumbers>().draw()); }

}  // namespace

void install_math_random(Realm& realm) {
  realm.state<RandomNumbers>();
  define<math_random>(realm.global()["Math"], "random", 0, not_enumerable);
}

}  // namespace phaseloop::js
