// Node's global object.
#include <array>

#include "bindings/engine/host_module.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

struct NodeGlobal {
  LazyProperty property;
  // The first recorded release that has it.
  int since = 0;
};

constexpr auto node_globals = std::to_array<NodeGlobal>({
    {{"AbortController", "bindings/common/abort.ts"}, 18},
    {{"AbortSignal", "bindings/common/abort.ts"}, 18},
    {{"Blob", "bindings/common/blob.ts"}, 18},
    {{"BroadcastChannel", "bindings/node/ports/broadcast_channel.ts"}, 18},
    {{"Buffer", "bindings/node/buffer/buffer.ts"}},
    {{"ByteLengthQueuingStrategy", "bindings/common/web_streams.ts"}, 18},
    {{"CloseEvent", "bindings/node/missing_globals.ts"}, 24},
    {{"CompressionStream", "bindings/node/missing_globals.ts"}, 18},
    {{"CountQueuingStrategy", "bindings/common/web_streams.ts"}, 18},
    {{"CustomEvent", "bindings/common/event.ts"}, 20},
    {{"DOMException", "bindings/common/dom_exception.ts"}, 18},
    {{"DecompressionStream", "bindings/node/missing_globals.ts"}, 18},
    {{"Event", "bindings/common/event.ts"}, 18},
    {{"EventTarget", "bindings/common/event_target.ts"}, 18},
    {{"File", "bindings/common/blob.ts"}, 20},
    {{"FormData", "bindings/node/missing_globals.ts"}, 18},
    {{"Headers", "bindings/common/fetch/headers.ts"}, 18},
    {{"MessageChannel", "bindings/node/ports/message_port.ts"}, 18},
    {{"MessageEvent", "bindings/common/event.ts"}, 18},
    {{"MessagePort", "bindings/node/ports/message_port.ts"}, 18},
    {{"Performance", "bindings/common/performance.ts"}, 18},
    {{"PerformanceEntry", "bindings/common/performance_timeline.ts"}, 20},
    {{"PerformanceMark", "bindings/common/performance_timeline.ts"}, 20},
    {{"PerformanceMeasure", "bindings/common/performance_timeline.ts"}, 20},
    {{"PerformanceObserver", "bindings/common/performance_timeline.ts"}, 20},
    {{"PerformanceObserverEntryList", "bindings/common/performance_timeline.ts"}, 20},
    {{"ReadableByteStreamController", "bindings/common/web_streams.ts"}, 18},
    {{"ReadableStream", "bindings/common/web_streams.ts"}, 18},
    {{"ReadableStreamBYOBReader", "bindings/common/web_streams.ts"}, 18},
    {{"ReadableStreamBYOBRequest", "bindings/common/web_streams.ts"}, 18},
    {{"ReadableStreamDefaultController", "bindings/common/web_streams.ts"}, 18},
    {{"ReadableStreamDefaultReader", "bindings/common/web_streams.ts"}, 18},
    {{"Request", "bindings/common/fetch/request.ts"}, 18},
    {{"Response", "bindings/common/fetch/response.ts"}, 18},
    {{"TextDecoder", "bindings/common/text_coding.ts"}, 11},
    {{"TextDecoderStream", "bindings/common/web_streams.ts"}, 18},
    {{"TextEncoder", "bindings/common/text_coding.ts"}, 11},
    {{"TextEncoderStream", "bindings/common/web_streams.ts"}, 18},
    {{"TransformStream", "bindings/common/web_streams.ts"}, 18},
    {{"TransformStreamDefaultController", "bindings/common/web_streams.ts"}, 18},
    {{"URL", "bindings/common/url.ts"}},
    {{"URLPattern", "bindings/node/missing_globals.ts"}, 24},
    {{"URLSearchParams", "bindings/common/url.ts"}},
    {{"WebSocket", "bindings/node/missing_globals.ts"}, 24},
    {{"WritableStream", "bindings/common/web_streams.ts"}, 18},
    {{"WritableStreamDefaultController", "bindings/common/web_streams.ts"}, 18},
    {{"WritableStreamDefaultWriter", "bindings/common/web_streams.ts"}, 18},
    {{"atob", "bindings/common/base64.ts"}, 18},
    {{"btoa", "bindings/common/base64.ts"}, 18},
    {{"crypto", "bindings/node/crypto/web_crypto.ts"}, 20},
    {{"fetch", "bindings/node/http/fetch.ts"}, 18},
    {{"navigator", "bindings/node/navigator.ts"}, 24},
    {{"performance", "bindings/common/performance.ts"}, 18},
    {{"structuredClone", "bindings/common/structured_clone.ts"}, 18},
});

constexpr int first_release_with_queue_microtask = 11;

}  // namespace

void install_node_globals(NodeHost& host) {
  Realm& realm = host.realm();
  const Value global = realm.global();
  const int release = host.loop().profile().release;
  global.set("global", global.copy());
  global.set("process", host.process().copy(), not_enumerable);
  global.set("console", new_console(realm), not_enumerable);

  const Value timers = realm.require("native:timers");
  for (const char* name :
       {"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"}) {
    global.set(name, timers[name]);
  }
  if (release >= first_release_with_queue_microtask) define<queue_microtask>(global, "queueMicrotask", 1);
  for (const NodeGlobal& entry : node_globals) {
    if (release >= entry.since) define_lazily(global, entry.property);
  }
}

}  // namespace phaseloop::js
