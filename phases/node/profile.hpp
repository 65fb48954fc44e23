#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/driver/costs.hpp"

namespace phaseloop::node {

// The ways in which Node's releases order things differently. Each has a row in profile.cpp.
enum class Switch : std::uint8_t {
  drains_after_each_callback,
  one_timer_handle,
  next_batch_after_throw,
  refresh_revives_unreferenced,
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
  drains_after_main_throw,
  drains_entering_check,
  handled_rejection_restarts_drain,
  rejection_is_fatal,
  pending_after_poll,
  timers_before_liveness,
  reports_rejection_caught_in_batch,
  timers_phase_reenters,
  poll_oversleeps,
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
  accepts_all_at_once,
  ends_with_last_read,
  shuts_down_in_poll,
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

// A switch is on in the recorded releases from `from` up to, but not including, `until`.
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
// The latest release before `release` whose order was measured. It need not have a profile.
int release_recorded_before(int release);
// The profile of a release, or the one that stands in for it. Null for those before the oldest.
const Profile* profile_for_release(int release);

}  // namespace phaseloop::node
