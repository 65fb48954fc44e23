// Node's global object.
#include <algorithm>
#include <array>
#include <string_view>

#include "bindings/engine/host_module.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/node/node_host.hpp"
#include "bindings/releases/releases.hpp"
#include "bindings/surface/conform.hpp"

namespace phaseloop::js {
namespace {

constexpr auto node_globals = std::to_array<LazyProperty>({
    {"AbortController", "bindings/common/abort.ts"},
    {"AbortSignal", "bindings/common/abort.ts"},
    {"Blob", "bindings/common/blob.ts"},
    {"BroadcastChannel", "bindings/node/ports/broadcast_channel.ts"},
    {"Buffer", "bindings/node/buffer/buffer.ts"},
    {"ByteLengthQueuingStrategy", "bindings/common/web_streams.ts"},
    {"CloseEvent", "bindings/node/websocket/events.ts"},
    {"CountQueuingStrategy", "bindings/common/web_streams.ts"},
    {"CustomEvent", "bindings/common/event.ts"},
    {"DOMException", "bindings/common/dom_exception.ts"},
    {"Event", "bindings/common/event.ts"},
    {"EventTarget", "bindings/common/event_target.ts"},
    {"File", "bindings/common/blob.ts"},
    {"Headers", "bindings/common/fetch/headers.ts"},
    {"MessageChannel", "bindings/node/ports/message_port.ts"},
    {"MessageEvent", "bindings/common/event.ts"},
    {"MessagePort", "bindings/node/ports/message_port.ts"},
    {"Performance", "bindings/common/performance.ts"},
    {"PerformanceEntry", "bindings/common/performance_timeline.ts"},
    {"PerformanceMark", "bindings/common/performance_timeline.ts"},
    {"PerformanceMeasure", "bindings/common/performance_timeline.ts"},
    {"PerformanceObserver", "bindings/common/performance_timeline.ts"},
    {"PerformanceObserverEntryList", "bindings/common/performance_timeline.ts"},
    {"ReadableByteStreamController", "bindings/common/web_streams.ts"},
    {"ReadableStream", "bindings/common/web_streams.ts"},
    {"ReadableStreamBYOBReader", "bindings/common/web_streams.ts"},
    {"ReadableStreamBYOBRequest", "bindings/common/web_streams.ts"},
    {"ReadableStreamDefaultController", "bindings/common/web_streams.ts"},
    {"ReadableStreamDefaultReader", "bindings/common/web_streams.ts"},
    {"Request", "bindings/common/fetch/request.ts"},
    {"Response", "bindings/common/fetch/response.ts"},
    {"TextDecoder", "bindings/common/text_coding.ts"},
    {"TextDecoderStream", "bindings/common/web_streams.ts"},
    {"TextEncoder", "bindings/common/text_coding.ts"},
    {"TextEncoderStream", "bindings/common/web_streams.ts"},
    {"TransformStream", "bindings/common/web_streams.ts"},
    {"TransformStreamDefaultController", "bindings/common/web_streams.ts"},
    {"URL", "bindings/common/url.ts"},
    {"URLSearchParams", "bindings/common/url.ts"},
    {"WebSocket", "bindings/node/websocket/websocket.ts"},
    {"WritableStream", "bindings/common/web_streams.ts"},
    {"WritableStreamDefaultController", "bindings/common/web_streams.ts"},
    {"WritableStreamDefaultWriter", "bindings/common/web_streams.ts"},
    {"atob", "bindings/common/base64.ts"},
    {"btoa", "bindings/common/base64.ts"},
    {"crypto", "bindings/node/crypto/web_crypto.ts"},
    {"fetch", "bindings/node/http/fetch.ts"},
    {"navigator", "bindings/node/navigator.ts"},
    {"performance", "bindings/common/performance.ts"},
    {"structuredClone", "bindings/common/structured_clone.ts"},
});

}  // namespace

void install_node_globals(NodeHost& host) {
  Realm& realm = host.realm();
  const Value global = realm.global();
  global.set("global", global.copy());
  global.set("process", host.process().copy(), not_enumerable);
  global.set("console", new_console(realm), not_enumerable);

  const Value timers = realm.require("native:timers");
  for (const char* name :
       {"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"}) {
    global.set(name, timers[name]);
  }
  const auto lacked = features_lacked(host.request().host, Feature::global);
  const auto exists = [&lacked](std::string_view name) {
    return !std::ranges::contains(lacked, name, &FeatureName::name);
  };
  if (exists("queueMicrotask")) define<queue_microtask>(global, "queueMicrotask", 1);
  for (const LazyProperty& property : node_globals) {
    if (exists(property.name)) define_lazily(global, property);
  }
  conform_node_globals(realm);
}

}  // namespace phaseloop::js
