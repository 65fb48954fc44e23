#include "phases/node/profile.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "phases/node/costs.hpp"

namespace phaseloop::node {
namespace {

constexpr int always = 0;
constexpr int still = std::numeric_limits<int>::max();

constexpr auto switch_rows = std::to_array<SwitchRow>({
    {Switch::drains_after_each_callback, "drainsAfterEachCallback", 11, still,
     "Ticks and jobs drain after each timer and each immediate, not after a whole list or batch."},
    {Switch::one_timer_handle, "oneTimerHandle", 11, still,
     "All timer lists share one libuv timer and one clock reading for a pass, and unref keeps a timer's place."},
    {Switch::next_batch_after_throw, "nextBatchAfterThrow", 11, still,
     "When the last immediate of a batch throws, the next batch runs in the same check phase."},
    {Switch::refresh_revives_unreferenced, "refreshRevivesUnreferenced", 11, 12,
     "A fired timer that is refreshed no longer keeps the loop alive."},
    {Switch::slow_await, "slowAwait", always, 12, "Awaiting a native promise takes three jobs, not one."},
    {Switch::legacy_async_generators, "legacyAsyncGenerators", always, 12,
     "An async generator awaits at its end, and yield* does not await for a missing return method."},
    {Switch::delegate_awaits_value, "delegateAwaitsValue", always, 20,
     "In an async generator, yield* awaits each value once more."},
    {Switch::leaves_sync_iterator_open, "leavesSyncIteratorOpen", always, 24,
     "A for-await loop does not close a sync iterator when a promise that it yields rejects."},
    {Switch::legacy_error_wording, "legacyErrorWording", always, 18,
     "The engine's errors have the wording of V8 before 9.3."},
    {Switch::terse_json_errors, "terseJsonErrors", always, 20,
     "An error of JSON.parse names only the unexpected token."},
    {Switch::json_errors_omit_line, "jsonErrorsOmitLine", always, 22,
     "An error of JSON.parse gives no line and column."},
    {Switch::es_modules, "esModules", 12, still, "ES modules, import() and the exports of a package exist."},
    {Switch::async_module_loader, "asyncModuleLoader", 12, 22,
     "ES modules are read on the thread pool, so an entry module runs in the poll phase."},
    {Switch::entry_module_in_job, "entryModuleInJob", 12, 26,
     "An entry module runs inside a promise job, so its jobs come before its ticks."},
    {Switch::require_of_es_module, "requireOfEsModule", 20, still,
     "An ES module can be required, and is recognised by its syntax."},
    {Switch::interval_keeps_entered_store, "intervalKeepsEnteredStore", always, 24,
     "A store that one run of an interval enters is still there in the next."},
    {Switch::has_disposal, "hasDisposal", 24, still, "Using declarations, DisposableStack and Array.fromAsync exist."},
    {Switch::drains_after_main_throw, "drainsAfterMainThrow", 12, still,
     "Ticks and jobs drain after the main script even if it threw."},
    {Switch::drains_entering_check, "drainsEnteringCheck", 12, 26, "Ticks and jobs drain on entering the check phase."},
    {Switch::handled_rejection_restarts_drain, "handledRejectionRestartsDrain", 12, still,
     "The drain starts over after a rejectionHandled event."},
    {Switch::rejection_is_fatal, "rejectionIsFatal", 18, still,
     "A rejection that nothing handles is an uncaught exception, not a warning."},
    {Switch::pending_after_poll, "pendingAfterPoll", 18, still,
     "Pending callbacks also run straight after poll, before the check phase."},
    {Switch::timers_before_liveness, "timersBeforeLiveness", 20, still,
     "A turn ends with the timers phase, and only then asks whether anything keeps the loop alive."},
    {Switch::reports_rejection_caught_in_batch, "reportsRejectionCaughtInBatch", 20, still,
     "A rejection is still reported if the listener for an earlier one of its batch catches it."},
    {Switch::timers_phase_reenters, "timersPhaseReenters", always, 22,
     "A timer that falls due during the timers phase can run in that same phase."},
    {Switch::poll_oversleeps, "pollOversleeps", always, 12,
     "Poll's wait for a timer does not allow for the time that the callbacks before it took."},
    {Switch::warns_of_odd_delays, "warnsOfOddDelays", 24, still, "A negative or NaN delay earns a warning."},
    {Switch::legacy_inspect, "legacyInspect", always, 12, "Objects are printed in the older, compact style."},
    {Switch::centres_table_cells, "centresTableCells", always, 20, "console.table centres its cells."},
    {Switch::legacy_streams, "legacyStreams", always, 14,
     "Streams do not close by themselves, and each synchronous write has a tick of its own."},
    {Switch::transforms_wait_for_reader, "transformsWaitForReader", 11, 12,
     "A transform stream holds back a write until something reads from it."},
    {Switch::streams_skip_idle_write_ticks, "streamsSkipIdleWriteTicks", 20, still,
     "A synchronous write that nobody waits for takes no tick, and finish comes a tick after the last callback."},
    {Switch::streams_skip_idle_read_ticks, "streamsSkipIdleReadTicks", 24, still,
     "A readable stream queues no tick that has nothing to do, and hands buffered chunks to for-await at once."},
    {Switch::streams_read_chunk_by_chunk, "streamsReadChunkByChunk", 26, still,
     "A byte stream is read one chunk at a time, and while it flows it fetches the next with no tick."},
    {Switch::readline_iterates_a_stream, "readlineIteratesAStream", always, 20,
     "A for-await loop over readline gets its lines through a stream, and so a tick later."},
    {Switch::reads_files_in_small_chunks, "readsFilesInSmallChunks", always, 12,
     "readFile takes a trip for every 8 KiB, not 512; its promise form one for every 16 KiB, and a last, empty one."},
    {Switch::whole_file_in_one_trip, "wholeFileInOneTrip", 26, still,
     "readFile and writeFile open, transfer and close a small file in one trip to the pool."},
    {Switch::accepts_all_at_once, "acceptsAllAtOnce", always, 20,
     "A server takes every waiting connection in one poll phase, not one in each."},
    {Switch::ends_with_last_read, "endsWithLastRead", always, 22,
     "A stream whose other end has hung up ends in the same poll phase as its last data."},
    {Switch::shuts_down_in_poll, "shutsDownInPoll", always, 18,
     "A socket's shutdown finishes in the next poll phase, not as a pending callback."},
    {Switch::datagram_send_is_pending, "datagramSendIsPending", always, 12,
     "A datagram's send callback is a pending callback, not a tick."},
    {Switch::child_emits_spawn, "childEmitsSpawn", 18, still, "A child process emits spawn on a tick."},
    {Switch::keeps_connections_alive, "keepsConnectionsAlive", 20, still,
     "The global HTTP agent keeps connections open for reuse, and closing a server ends those that are idle."},
    {Switch::waits_for_subtests, "waitsForSubtests", 24, still,
     "In node:test a test waits for the subtests that it did not await, instead of failing."},
    {Switch::response_closes_after_finish, "responseClosesAfterFinish", 11, still,
     "A server's request and response emit close once the response has finished, not only when it is cut off."},
    {Switch::skips_idle_http_ticks, "skipsIdleHttpTicks", 24, still,
     "An HTTP message with nothing left to read ends a tick sooner, and closes a tick after that, not two."},
    {Switch::joins_http_writes, "joinsHttpWrites", 24, still,
     "What an HTTP message writes in one tick leaves as one chunk, and the callback of end precedes finish."},
    {Switch::zlib_in_one_write, "zlibInOneWrite", 26, still,
     "zlib's callback functions convert a small buffer in one trip to the pool, not two."},
});
static_assert(switch_rows.size() == static_cast<std::size_t>(Switch::count));

constexpr Profile make_profile(std::string_view name, int release, std::string_view version, const CostTable& costs) {
  Profile profile{.name = name, .release = release, .version = version, .costs = &costs};
  for (const SwitchRow& row : switch_rows) {
    profile.switches[static_cast<std::size_t>(row.which)] = row.from <= release && release < row.until;
  }
  return profile;
}

constexpr std::array profiles{
    make_profile("node10", 10, "v10.24.1", node10_costs), make_profile("node11", 11, "v11.15.0", node11_costs),
    make_profile("node18", 18, "v18.20.8", node18_costs), make_profile("node20", 20, "v20.20.2", node20_costs),
    make_profile("node24", 24, "v24.24.0", node24_costs), make_profile("node26", 26, "v26.15.1", node26_costs),
};

// The first release that each profile stands in for.
constexpr std::array<int, profiles.size()> first_release_served{10, 11, 12, 20, 22, 26};
constexpr std::array recorded_releases{10, 11, 12, 18, 20, 22, 24, 26};
constexpr int default_release = 24;

}  // namespace

std::span<const SwitchRow> all_switches() { return switch_rows; }

std::span<const Profile> all_profiles() { return profiles; }

const Profile& default_profile() { return *profile_for_release(default_release); }

int release_recorded_before(int release) {
  return *std::prev(std::ranges::lower_bound(recorded_releases.begin() + 1, recorded_releases.end(), release));
}

const Profile* profile_for_release(int release) {
  for (std::size_t index = profiles.size(); index-- > 0;) {
    if (first_release_served.at(index) <= release) return &profiles.at(index);
  }
  return nullptr;
}

}  // namespace phaseloop::node
