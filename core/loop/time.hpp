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

  friend constexpr Instant operator+(Instant from, Millis span) {
    return {.ms = from.ms + span, .reading = from.reading};
  }
};

// An instant and how far into that millisecond it lies in the typical run, which settles ties.
struct FineInstant {
  Instant instant;
  Nanos fraction = 0;
};

constexpr std::int64_t divide_rounding_down(Nanos span, Nanos unit) {
  return (span / unit) - (span % unit < 0 ? 1 : 0);
}

// The fraction of the sum is below one.
constexpr FineInstant operator+(FineInstant from, Nanos span) {
  const Millis whole = divide_rounding_down(from.fraction + span, millisecond);
  return {.instant = from.instant + whole, .fraction = from.fraction + span - (whole * millisecond)};
}

// Since the run began, in this run. Deciding by it hides the decision from the search.
constexpr Nanos nanos_of(FineInstant moment) { return (moment.instant.ms * millisecond) + moment.fraction; }

}  // namespace phaseloop
