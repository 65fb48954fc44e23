#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "phases/node/profile.hpp"

namespace phaseloop::js {

// The ways in which Node's releases differ above the loop. Each has a row in table.cpp. Only those that C++ asks about
// are named here: the rest have the values from `first_unnamed` on, and TypeScript knows them by their rows' names.
enum class Switch : std::uint8_t {
  slow_await,
  legacy_error_wording,
  es_modules,
  interval_keeps_entered_store,
  has_disposal,
  has_disposal_symbols,
  has_from_async,
  handled_rejection_restarts_drain,
  reports_rejection_caught_in_batch,
  legacy_inspect,
  whole_file_in_one_trip,
  datagram_send_is_pending,
  timers_have_numbers,
  fired_timer_loses_number,
  finished_timer_is_destroyed,
  clear_immediate_trusts_argument,
  validates_exit_code,
  first_unnamed,
};

inline constexpr std::size_t most_switches = 256;

using AnySwitch = std::variant<node::Switch, Switch>;

// One runtime to imitate.
struct HostProfile {
  static HostProfile of_node(const node::Profile& profile);
  // A release that was not recorded has its own switches, and all else from the profile that stands in for it.
  static HostProfile of_release(int release, const node::Profile& profile);

  // "node10" to "node26", "chromium", "firefox" or "standard".
  std::string name;
  // Empty for a browser.
  std::optional<node::Profile> node;
  // Node's. Not `node->release` if that only stands in.
  int release = 0;
  std::bitset<most_switches> switches;

  // In a browser every switch is off.
  [[nodiscard]] bool has(Switch which) const { return switches[static_cast<std::size_t>(which)]; }
  [[nodiscard]] bool has(node::Switch which) const { return node && node->has(which); }
  [[nodiscard]] bool has(AnySwitch which) const;
  // For Node only.
  void set(AnySwitch which, bool on);
};

}  // namespace phaseloop::js
