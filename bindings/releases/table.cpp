// The builds of Node and the browsers that were recorded, and the globals and modules of each. A new release of Node
// needs a row of `node_builds`, its profile in phases/, and its changes in switch_table.cpp.
#include "bindings/releases/table.hpp"

#include <array>

namespace phaseloop::js {
namespace {

constexpr ImportCosts node12_imports{.loading = 16,
                                     .per_level = 13,
                                     .per_data_level = 0,
                                     .data_root = 2,
                                     .settling = 3,
                                     .settling_after_await = 3,
                                     .again = 12,
                                     .failing = 4,
                                     .reporting_entry = 0};
constexpr ImportCosts node14_imports{.loading = 13,
                                     .per_level = 11,
                                     .per_data_level = 0,
                                     .data_root = 2,
                                     .settling = 4,
                                     .settling_after_await = 4,
                                     .again = 10,
                                     .failing = 4};
constexpr ImportCosts node16_imports{.loading = 19,
                                     .per_level = 19,
                                     .per_data_level = 1,
                                     .settling = 9,
                                     .settling_after_await = 9,
                                     .again = 14,
                                     .failing = 11,
                                     .reporting_entry = 6};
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
constexpr ImportCosts node22_imports{.loading = 8,
                                     .per_level = 8,
                                     .per_data_level = 0,
                                     .settling = 5,
                                     .settling_after_await = 5,
                                     .again = 8,
                                     .failing = 4,
                                     .reporting_entry = 2};
constexpr ImportCosts node24_imports{.loading = 5,
                                     .per_level = 2,
                                     .per_data_level = 0,
                                     .settling = 5,
                                     .settling_after_await = 5,
                                     .again = 7,
                                     .failing = 4,
                                     .reporting_entry = 2};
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
    {12, "7.8.279.23", "1.40.0", "72", node12_imports},
    {14, "8.4.371.23", "1.42.0", "83", node14_imports},
    {16, "9.4.146.26", "1.43.0", "93", node16_imports},
    {18, "10.2.154.26", "1.44.2", "108", node18_imports},
    {20, "11.3.244.8", "1.46.0", "115", node20_imports},
    {22, "12.4.254.21", "1.51.0", "127", node22_imports},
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
     {.from = 16},
     "",
     "AbortController AbortSignal Event EventTarget MessageChannel MessageEvent MessagePort atob btoa performance"},
    {Feature::global,
     {.from = 18},
     "",
     "Blob BroadcastChannel ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DOMException "
     "DecompressionStream FormData Headers Performance ReadableByteStreamController ReadableStream "
     "ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader "
     "Request Response TextDecoderStream TextEncoderStream TransformStream TransformStreamDefaultController "
     "WritableStream WritableStreamDefaultController WritableStreamDefaultWriter fetch structuredClone"},
    {Feature::global,
     {.from = 20},
     "",
     "CustomEvent File PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver "
     "PerformanceObserverEntryList crypto"},
    {Feature::global, {.from = 22}, "", "WebSocket navigator"},
    {Feature::global, {.from = 24}, "", "CloseEvent URLPattern"},

    {Feature::language, {.from = 24}, "", "Float16Array"},
    {Feature::language, {.from = 22}, "", "Iterator"},
    {Feature::language, {.from = 22}, "Object", "groupBy"},
    {Feature::language, {.from = 22}, "Map", "groupBy"},
    {Feature::language, {.from = 24}, "Error", "isError"},
    {Feature::language, {.from = 24}, "RegExp", "escape"},
    {Feature::language, {.from = 24}, "Promise", "try"},
    {Feature::language, {.from = 22}, "Promise", "withResolvers"},
    {Feature::language, {.from = 22}, "ArrayBuffer.prototype", "transfer transferToFixedLength"},
    {Feature::language, {.from = 20}, "ArrayBuffer.prototype", "resize"},
    {Feature::language,
     {.from = 22},
     "Iterator.prototype",
     "drop every filter find flatMap forEach map reduce some take toArray"},
    {Feature::language,
     {.from = 22},
     "Set.prototype",
     "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"},
    {Feature::language, {.from = 20}, "Array.prototype", "toReversed toSorted toSpliced with"},
    {Feature::language, {.from = 20}, "String.prototype", "isWellFormed toWellFormed"},
    {Feature::language, {.from = 18}, "Array.prototype", "findLast findLastIndex"},
    {Feature::language, {.from = 16}, "", "AggregateError"},
    {Feature::language, {.from = 16}, "Object", "hasOwn"},
    {Feature::language, {.from = 16}, "Promise", "any"},
    {Feature::language, {.from = 16}, "Array.prototype", "at"},
    {Feature::language, {.from = 16}, "String.prototype", "at replaceAll"},
    {Feature::language, {.from = 14}, "", "WeakRef FinalizationRegistry"},
    {Feature::language, {.from = 12}, "", "globalThis"},
    {Feature::language, {.from = 12}, "Object", "fromEntries"},
    {Feature::language, {.from = 12}, "Promise", "allSettled"},
    {Feature::language, {.from = 12}, "String.prototype", "matchAll"},
    {Feature::language, {.from = 11}, "Array.prototype", "flat flatMap"},

    {Feature::unused_method, {.from = 26}, "Map.prototype", "getOrInsert getOrInsertComputed"},
    {Feature::unused_method, {.from = 26}, "WeakMap.prototype", "getOrInsert getOrInsertComputed"},
    {Feature::unused_method, {.from = 26}, "Iterator", "concat"},
    {Feature::unused_method, {.from = 24}, "Atomics", "pause"},
    {Feature::unused_method, {.from = 24}, "Math", "f16round"},
    {Feature::unused_method, {.from = 24}, "DataView.prototype", "getFloat16 setFloat16"},
    {Feature::unused_method, {.from = 22}, "ArrayBuffer.prototype", "detached"},
    {Feature::unused_method, {.from = 20}, "ArrayBuffer.prototype", "maxByteLength resizable"},
    {Feature::unused_method, {.from = 20}, "SharedArrayBuffer.prototype", "grow growable maxByteLength"},

    {Feature::lacked_method, {}, "Atomics", "waitAsync wake"},
    {Feature::lacked_method, {.from = 22}, "JSON", "isRawJSON rawJSON"},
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
    {Feature::module, {.from = 14}, "", "diagnostics_channel fs/promises"},
    {Feature::module,
     {.from = 16},
     "",
     "assert/strict dns/promises path/posix path/win32 stream/consumers stream/promises stream/web timers/promises "
     "util/types node:test"},
    {Feature::module, {.from = 18}, "", "readline/promises wasi node:test/reporters"},
    {Feature::module, {.from = 20}, "", "inspector/promises node:sea"},
    {Feature::module, {.from = 22}, "", "node:sqlite"},
    {Feature::module, {.from = 26}, "", "node:ffi"},
});

}  // namespace

std::span<const FeatureRow> all_features() { return feature_rows; }

std::span<const NodeBuild> all_node_builds() { return node_builds; }

std::span<const BrowserBuild> all_browser_builds() { return browser_builds; }

}  // namespace phaseloop::js
