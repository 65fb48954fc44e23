#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "phases/node/profile.hpp"

namespace phaseloop::js {

// The ways in which Node's releases differ above the loop. Each has a row in table.cpp.
enum class Switch : std::uint8_t {
  slow_await,
  legacy_async_generators,
  delegate_awaits_value,
  leaves_sync_iterator_open,
  legacy_error_wording,
  terse_json_errors,
  json_errors_omit_line,
  es_modules,
  async_module_loader,
  entry_module_in_job,
  require_of_es_module,
  interval_keeps_entered_store,
  has_disposal,
  handled_rejection_restarts_drain,
  rejection_is_fatal,
  reports_rejection_caught_in_batch,
  warns_of_odd_delays,
  legacy_inspect,
  centres_table_cells,
  legacy_streams,
  transforms_wait_for_reader,
  streams_skip_idle_write_ticks,
  streams_skip_idle_read_ticks,
  streams_read_chunk_by_chunk,
  readline_iterates_a_stream,
  reads_files_in_small_chunks,
  whole_file_in_one_trip,
  datagram_send_is_pending,
  child_emits_spawn,
  keeps_connections_alive,
  waits_for_subtests,
  response_closes_after_finish,
  skips_idle_http_ticks,
  joins_http_writes,
  zlib_in_one_write,
  count,
};

using AnySwitch = std::variant<node::Switch, Switch>;

// One runtime to imitate.
struct HostProfile {
  static HostProfile of_node(const node::Profile& profile);

  // "node10" to "node26", "chromium", "firefox" or "standard".
  std::string name;
  // Empty for a browser.
  std::optional<node::Profile> node;
  std::bitset<static_cast<std::size_t>(Switch::count)> switches;

  // In a browser every switch is off.
  [[nodiscard]] bool has(Switch which) const { return switches[static_cast<std::size_t>(which)]; }
  [[nodiscard]] bool has(node::Switch which) const { return node && node->has(which); }
  [[nodiscard]] bool has(AnySwitch which) const;
  // For Node only.
  void set(AnySwitch which, bool on);
};

}  // namespace phaseloop::js
