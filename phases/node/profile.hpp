#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/driver/costs.hpp"

namespace phaseloop::node {

// The ways in which the loops of Node's releases differ. Each has a row in profile.cpp.
enum class Switch : std::uint8_t {
  drains_after_each_callback,
  one_timer_handle,
  next_batch_after_throw,
  refresh_revives_unreferenced,
  drains_after_main_throw,
  drains_entering_check,
  pending_after_poll,
  timers_before_liveness,
  timers_phase_reenters,
  poll_oversleeps,
  accepts_all_at_once,
  ends_with_last_read,
  shuts_down_in_poll,
  count,
};

// A switch is on in the last version of each release from `from` up to, but not including, `until`.
struct SwitchRow {
  Switch which;
  std::string_view name;
  int from;
  int until;
  // What holds while it is on.
  std::string_view sentence;
};

std::span<const SwitchRow> all_switches();

struct Profile {
  std::string_view name;
  int release = 0;
  // The build that was recorded, as process.version gives it.
  std::string_view version;
  const CostTable* costs = nullptr;
  std::bitset<static_cast<std::size_t>(Switch::count)> switches;

  [[nodiscard]] bool has(Switch which) const { return switches[static_cast<std::size_t>(which)]; }
  void set(Switch which, bool on) { switches[static_cast<std::size_t>(which)] = on; }
};

// Oldest first.
std::span<const Profile> all_profiles();
const Profile& default_profile();
// The latest release before `release` that has a profile.
int release_recorded_before(int release);
// The profile of a release, or the one that stands in for it. Null for those before the oldest.
const Profile* profile_for_release(int release);

}  // namespace phaseloop::node
