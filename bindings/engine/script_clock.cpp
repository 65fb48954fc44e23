#include "bindings/engine/script_clock.hpp"

#include <sys/time.h>

#include <optional>
#include <utility>

#include "bindings/engine/host.hpp"

namespace phaseloop::js {
namespace {

thread_local Host* timed_host = nullptr;
thread_local std::optional<Nanos> seed_time;

}  // namespace

ScriptClock::ScriptClock(Host& host) : outer_(std::exchange(timed_host, host.is_virtual() ? &host : nullptr)) {}

ScriptClock::~ScriptClock() { timed_host = outer_; }

FixedRandomSeed::FixedRandomSeed(Host* host) {
  if (host == nullptr) seed_time = millisecond;
  if (host != nullptr && host->is_virtual())
    seed_time = host->clock().started_at() + (host->next_realm() * millisecond);
}

FixedRandomSeed::~FixedRandomSeed() { seed_time.reset(); }

extern "C" int __real_gettimeofday(timeval* time, void* zone);

extern "C" int __wrap_gettimeofday(timeval* time, void* zone) {
  if (!seed_time && timed_host == nullptr) return __real_gettimeofday(time, zone);
  const Nanos now = seed_time ? *seed_time : timed_host->clock().started_at() + timed_host->script_time();
  *time = {.tv_sec = now / (1000 * millisecond), .tv_usec = now % (1000 * millisecond) / microsecond};
  return 0;
}

}  // namespace phaseloop::js
