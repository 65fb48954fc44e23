// Every fact about a release of Node or a browser that the loop in phases/ does not read. A new release needs its
// profile there, a row of `node_builds` here, and a row for each thing that it changes.
#include "bindings/releases/table.hpp"

#include <algorithm>
#include <array>

namespace phaseloop::js {
namespace {

constexpr ImportCosts node18_imports{.loading = 15,
                                     .per_level = 11,
                                     .per_data_level = 1,
                                     .settling = 5,
                                     .settling_after_await = 5,
                                     .again = 8,
                                     .failing = 4};
constexpr ImportCosts node20_imports{.loading = 11,
                                     .per_level = 9,
                                     .per_data_level = 1,
                                     .settling = 4,
                                     .settling_after_await = 4,
                                     .again = 7,
                                     .failing = 3};
constexpr ImportCosts node24_imports{.loading = 5,
                                     .per_level = 2,
                                     .per_data_level = 0,
                                     .settling = 5,
                                     .settling_after_await = 5,
                                     .again = 7,
                                     .failing = 4};
constexpr ImportCosts node26_imports{.loading = 1,
                                     .per_level = 0,
                                     .per_data_level = 0,
                                     .settling = 4,
                                     .settling_after_await = 5,
                                     .again = 5,
                                     .failing = 4};

// Node 10 and 11 import only when `compare` turns their switch on.
constexpr auto node_builds = std::to_array<NodeBuild>({
    {10, "6.8.275.32", "1.34.2", "64", node24_imports},
    {11, "7.0.276.38", "1.27.0", "67", node24_imports},
    {18, "10.2.154.26", "1.44.2", "108", node18_imports},
    {20, "11.3.244.8", "1.46.0", "115", node20_imports},
    {24, "13.6.233.17", "1.52.1", "137", node24_imports},
    {26, "14.6.202.34", "1.52.1", "147", node26_imports},
});

constexpr std::string_view chromium_user_agent = "Mozilla/5.0 (X11; Linux x86_64) Chrome/156.0.0.0";

constexpr auto browser_builds = std::to_array<BrowserBuild>({
    {.name = "chromium",
     .user_agent = chromium_user_agent,
     .observers_by_age = true,
     .repeats_final_progress = false,
     .queues_content_loaded = false,
     .queues_load = false,
     .parser_has_budget = true},
    {.name = "firefox",
     .user_agent = "Mozilla/5.0 (X11; Linux x86_64) Firefox/153.0",
     .uncaught_prefix = "",
     .observers_by_age = true,
     .queues_load = false},
    {.name = "standard", .user_agent = chromium_user_agent},
});

constexpr auto feature_rows = std::to_array<FeatureRow>({
    {Feature::global, {.from = 11}, "", "queueMicrotask TextDecoder TextEncoder"},
    {Feature::global,
     {.from = 18},
     "",
     "AbortController AbortSignal Blob BroadcastChannel ByteLengthQueuingStrategy CompressionStream "
     "CountQueuingStrategy DOMException DecompressionStream Event EventTarget FormData Headers MessageChannel "
     "MessageEvent MessagePort Performance ReadableByteStreamController ReadableStream ReadableStreamBYOBReader "
     "ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader Request Response "
     "TextDecoderStream TextEncoderStream TransformStream TransformStreamDefaultController WritableStream "
     "WritableStreamDefaultController WritableStreamDefaultWriter atob btoa fetch performance structuredClone"},
    {Feature::global,
     {.from = 20},
     "",
     "CustomEvent File PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver "
     "PerformanceObserverEntryList crypto"},
    {Feature::global, {.from = 24}, "", "CloseEvent URLPattern WebSocket navigator"},

    {Feature::language, {.from = 24}, "", "Iterator Float16Array"},
    {Feature::language, {.from = 24}, "Object", "groupBy"},
    {Feature::language, {.from = 24}, "Map", "groupBy"},
    {Feature::language, {.from = 24}, "Error", "isError"},
    {Feature::language, {.from = 24}, "RegExp", "escape"},
    {Feature::language, {.from = 24}, "Promise", "try withResolvers"},
    {Feature::language, {.from = 24}, "ArrayBuffer.prototype", "transfer transferToFixedLength"},
    {Feature::language, {.from = 20}, "ArrayBuffer.prototype", "resize"},
    {Feature::language,
     {.from = 24},
     "Iterator.prototype",
     "drop every filter find flatMap forEach map reduce some take toArray"},
    {Feature::language,
     {.from = 24},
     "Set.prototype",
     "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"},
    {Feature::language, {.from = 20}, "Array.prototype", "toReversed toSorted toSpliced with"},
    {Feature::language, {.from = 20}, "String.prototype", "isWellFormed toWellFormed"},
    {Feature::language, {.from = 18}, "", "globalThis AggregateError WeakRef FinalizationRegistry"},
    {Feature::language, {.from = 18}, "Object", "fromEntries hasOwn"},
    {Feature::language, {.from = 18}, "Promise", "allSettled any"},
    {Feature::language, {.from = 18}, "Array.prototype", "at findLast findLastIndex"},
    {Feature::language, {.from = 18}, "String.prototype", "at matchAll replaceAll"},
    {Feature::language, {.from = 11}, "Array.prototype", "flat flatMap"},

    {Feature::unused_method, {.from = 26}, "Map.prototype", "getOrInsert getOrInsertComputed"},
    {Feature::unused_method, {.from = 26}, "WeakMap.prototype", "getOrInsert getOrInsertComputed"},
    {Feature::unused_method, {.from = 26}, "Iterator", "concat"},
    {Feature::unused_method, {.from = 24}, "Atomics", "pause"},
    {Feature::unused_method, {.from = 24}, "Math", "f16round"},
    {Feature::unused_method, {.from = 24}, "DataView.prototype", "getFloat16 setFloat16"},
    {Feature::unused_method, {.from = 24}, "ArrayBuffer.prototype", "detached"},
    {Feature::unused_method, {.from = 20}, "ArrayBuffer.prototype", "maxByteLength resizable"},
    {Feature::unused_method, {.from = 20}, "SharedArrayBuffer.prototype", "grow growable maxByteLength"},

    {Feature::lacked_method, {}, "Atomics", "waitAsync wake"},
    {Feature::lacked_method, {.from = 24}, "JSON", "isRawJSON rawJSON"},
    {Feature::lacked_method, {.from = 26}, "Date.prototype", "toTemporalInstant"},
    {Feature::lacked_method, {.from = 26}, "Iterator", "zip zipKeyed"},
    {Feature::lacked_method, {.from = 26}, "Iterator.prototype", "includes join"},
    {Feature::lacked_method, {.from = 26}, "Uint8Array", "fromBase64 fromHex"},
    {Feature::lacked_method, {.from = 26}, "Uint8Array.prototype", "setFromBase64 setFromHex toBase64 toHex"},

    {Feature::module,
     {},
     "",
     "assert async_hooks buffer child_process cluster console constants crypto dgram dns domain events fs http "
     "http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream "
     "string_decoder sys timers tls trace_events tty url util v8 vm zlib"},
    {Feature::module, {.from = 11}, "", "worker_threads"},
    {Feature::module,
     {.from = 18},
     "",
     "assert/strict diagnostics_channel dns/promises fs/promises path/posix path/win32 readline/promises "
     "stream/consumers stream/promises stream/web timers/promises util/types wasi node:test node:test/reporters"},
    {Feature::module, {.from = 20}, "", "inspector/promises node:sea"},
    {Feature::module, {.from = 24}, "", "node:sqlite"},
    {Feature::module, {.from = 26}, "", "node:ffi"},
});

SwitchRow switch_of_loop(node::Switch which) {
  const node::SwitchRow& row = *std::ranges::find(node::all_switches(), which, &node::SwitchRow::which);
  return {.which = which, .name = row.name, .from = row.from, .until = row.until, .sentence = row.sentence};
}

}  // namespace

std::span<const SwitchRow> all_switches() {
  constexpr int always = Releases{}.from;
  constexpr int still = Releases{}.until;
  static const auto rows = std::to_array<SwitchRow>({
      switch_of_loop(node::Switch::drains_after_each_callback),
      switch_of_loop(node::Switch::one_timer_handle),
      switch_of_loop(node::Switch::next_batch_after_throw),
      switch_of_loop(node::Switch::refresh_revives_unreferenced),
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
      {Switch::has_disposal, "hasDisposal", 24, still,
       "Using declarations, DisposableStack and Array.fromAsync exist."},
      switch_of_loop(node::Switch::drains_after_main_throw),
      switch_of_loop(node::Switch::drains_entering_check),
      {Switch::handled_rejection_restarts_drain, "handledRejectionRestartsDrain", 12, still,
       "The drain starts over after a rejectionHandled event."},
      {Switch::rejection_is_fatal, "rejectionIsFatal", 18, still,
       "A rejection that nothing handles is an uncaught exception, not a warning."},
      switch_of_loop(node::Switch::pending_after_poll),
      switch_of_loop(node::Switch::timers_before_liveness),
      {Switch::reports_rejection_caught_in_batch, "reportsRejectionCaughtInBatch", 20, still,
       "A rejection is still reported if the listener for an earlier one of its batch catches it."},
      switch_of_loop(node::Switch::timers_phase_reenters),
      switch_of_loop(node::Switch::poll_oversleeps),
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
      switch_of_loop(node::Switch::accepts_all_at_once),
      switch_of_loop(node::Switch::ends_with_last_read),
      switch_of_loop(node::Switch::shuts_down_in_poll),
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
  static_assert(std::tuple_size_v<decltype(rows)> ==
                static_cast<std::size_t>(node::Switch::count) + static_cast<std::size_t>(Switch::count));
  return rows;
}

std::span<const FeatureRow> all_features() { return feature_rows; }

std::span<const NodeBuild> all_node_builds() { return node_builds; }

std::span<const BrowserBuild> all_browser_builds() { return browser_builds; }

}  // namespace phaseloop::js
