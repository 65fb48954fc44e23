#include <algorithm>
#include <cstdint>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/time_and_chance.hpp"

namespace phaseloop::js {
namespace {

// xorshift64*, as in QuickJS. Another generator would change what saved schedules replay.
class RandomNumbers {
 public:
  // A state of zero would stay zero.
  explicit RandomNumbers(Realm& realm) : state_(std::max<std::uint64_t>(realm.host().driver().next_random_seed(), 1)) {}

  double next() {
    state_ ^= state_ >> 12U;
    state_ ^= state_ << 25U;
    state_ ^= state_ >> 27U;
    const std::uint64_t top_52_bits = (state_ * 0x2545F4914F6CDD1DU) >> 12U;
    return static_cast<double>(top_52_bits) * 0x1p-52;
  }

 private:
  std::uint64_t state_;
};

Value math_random(Call& call) { return Value::number(call.realm().state<RandomNumbers>().next()); }

}  // namespace

void install_math_random(Realm& realm) {
  realm.state<RandomNumbers>();
  define<math_random>(realm.global()["Math"], "random", 0, not_enumerable);
}

}  // namespace phaseloop::js
