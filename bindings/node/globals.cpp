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
    {{"Buffer", "bindings/node/lib/buffer.ts"}},
    {{"CustomEvent", "bindings/common/event.ts"}, 20},
    {{"DOMException", "bindings/common/dom_exception.ts"}, 18},
    {{"Event", "bindings/common/event.ts"}, 18},
    {{"EventTarget", "bindings/common/event_target.ts"}, 18},
    {{"MessageEvent", "bindings/common/event.ts"}, 18},
    {{"TextDecoder", "bindings/common/text_coding.ts"}, 11},
    {{"TextEncoder", "bindings/common/text_coding.ts"}, 11},
    {{"URL", "bindings/common/url.ts"}},
    {{"URLSearchParams", "bindings/common/url.ts"}},
    {{"atob", "bindings/common/base64.ts"}, 18},
    {{"btoa", "bindings/common/base64.ts"}, 18},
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
