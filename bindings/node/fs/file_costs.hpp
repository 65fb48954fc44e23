#pragma once

// What file operations take on the virtual clock, beyond the cost of each call.

#include <cstdint>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {

// A transfer of up to this many bytes is part of the cost of any call.
inline constexpr double small_transfer = 64 * 1024;

inline Nanos transfer_time(const Host& host, Rate rate, double bytes) {
  return bytes > small_transfer && host.has_rates() ? host.costs().time_for(rate, bytes) : 0;
}

// The virtual clock counts the calls and jumps of our own JavaScript as it does the script's, and released tokens
// depend on the step in which each batch of them fills up. So code that has been made shorter reports how many it has
// spared. Nothing but a call or a jump moves the engine's count.
class SparedOperations {
 public:
  explicit SparedOperations(Realm& realm) : nothing_(function<do_nothing>(realm, "")) {}

  static void count(Realm& realm, std::int64_t operations) {
    if (!realm.host().clock().counts_work()) return;
    const Value& nothing = realm.state<SparedOperations>().nothing_;
    for (; operations > 0; --operations) nothing.call();
  }

 private:
  static Value do_nothing(Call& /*call*/) { return {}; }

  Value nothing_;
};

}  // namespace phaseloop::js
