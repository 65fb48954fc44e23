#pragma once

#include <cstdint>

namespace phaseloop {

using Nanos = std::int64_t;
using Millis = std::int64_t;

inline constexpr Nanos microsecond = 1'000;
inline constexpr Nanos millisecond = 1'000'000;

// In milliseconds, to the microsecond.
constexpr double to_fine_milliseconds(Nanos time) {
  const std::int64_t microseconds = time / microsecond;
  return static_cast<double>(microseconds) / 1000;
}

// Loop time, in the whole milliseconds that libuv sees. It remembers the clock reading that it was
// counted from, so that a search can tell which delay would move it. Compare two with the Chooser.
struct Instant {
  Millis ms = 0;
  std::uint32_t reading = 0;

  friend Instant operator+(Instant from, Millis span) { return {.ms = from.ms + span, .reading = from.reading}; }
};

// An instant and how far into that millisecond it lies in the typical run, which settles ties.
struct FineInstant {
  Instant instant;
  Nanos fraction = 0;
};

}  // namespace phaseloop
