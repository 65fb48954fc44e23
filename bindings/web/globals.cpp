// The global object of a page, and of a worker.
#include <array>
#include <cstddef>

#include "bindings/engine/host_module.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/surface/conform.hpp"
#include "bindings/web/global_scope.hpp"

namespace phaseloop::js {
namespace {

constexpr auto shared_web_globals = std::to_array<LazyProperty>({
    {"AbortController", "bindings/common/abort.ts"},
    {"AbortSignal", "bindings/common/abort.ts"},
    {"atob", "bindings/common/base64.ts"},
    {"btoa", "bindings/common/base64.ts"},
    {"Blob", "bindings/common/blob.ts"},
    {"File", "bindings/common/blob.ts"},
    {"DOMException", "bindings/common/dom_exception.ts"},
    {"CustomEvent", "bindings/common/event.ts"},
    {"Event", "bindings/common/event.ts"},
    {"MessageEvent", "bindings/common/event.ts"},
    {"EventTarget", "bindings/common/event_target.ts"},
    {"Headers", "bindings/common/fetch/headers.ts"},
    {"Request", "bindings/common/fetch/request.ts"},
    {"Response", "bindings/common/fetch/response.ts"},
    {"performance", "bindings/common/performance.ts"},
    {"PerformanceObserver", "bindings/common/performance_timeline.ts"},
    {"structuredClone", "bindings/common/structured_clone.ts"},
    {"TextDecoder", "bindings/common/text_coding.ts"},
    {"TextEncoder", "bindings/common/text_coding.ts"},
    {"URL", "bindings/common/url.ts"},
    {"URLSearchParams", "bindings/common/url.ts"},
    {"ReadableStream", "bindings/common/web_streams.ts"},
    {"TextDecoderStream", "bindings/common/web_streams.ts"},
    {"TextEncoderStream", "bindings/common/web_streams.ts"},
    {"TransformStream", "bindings/common/web_streams.ts"},
    {"WritableStream", "bindings/common/web_streams.ts"},
    {"crypto", "bindings/web/environment.ts"},
    {"navigator", "bindings/web/environment.ts"},
    {"crossOriginIsolated", "bindings/web/environment.ts"},
    {"isSecureContext", "bindings/web/environment.ts"},
    {"origin", "bindings/web/environment.ts"},
    {"reportError", "bindings/web/errors.ts"},
    {"ErrorEvent", "bindings/web/events.ts"},
    {"ProgressEvent", "bindings/web/events.ts"},
    {"PromiseRejectionEvent", "bindings/web/events.ts"},
    {"fetch", "bindings/web/fetch.ts"},
    {"FileReader", "bindings/web/file_reader.ts"},
    {"addEventListener", "bindings/web/global_scope.ts"},
    {"dispatchEvent", "bindings/web/global_scope.ts"},
    {"removeEventListener", "bindings/web/global_scope.ts"},
    {"location", "bindings/web/navigation.ts"},
    {"BroadcastChannel", "bindings/web/ports.ts"},
    {"MessageChannel", "bindings/web/ports.ts"},
    {"MessagePort", "bindings/web/ports.ts"},
    {"scheduler", "bindings/web/scheduler.ts"},
    {"TaskController", "bindings/web/task_controller.ts"},
    {"TaskSignal", "bindings/web/task_controller.ts"},
    {"Worker", "bindings/web/worker.ts"},
    {"XMLHttpRequest", "bindings/web/xhr.ts"},
});

constexpr auto window_globals = std::to_array<LazyProperty>({
    {"HTMLCollection", "bindings/web/dom/collections.ts"},
    {"NodeList", "bindings/web/dom/collections.ts"},
    {"Document", "bindings/web/dom/document.ts"},
    {"document", "bindings/web/dom/document.ts"},
    {"Element", "bindings/web/dom/element.ts"},
    {"HTMLElement", "bindings/web/dom/html_element.ts"},
    {"Image", "bindings/web/dom/loading_elements.ts"},
    {"MutationObserver", "bindings/web/dom/mutation_observer.ts"},
    {"Comment", "bindings/web/dom/character_data.ts"},
    {"DocumentFragment", "bindings/web/dom/parent_node.ts"},
    {"Node", "bindings/web/dom/node.ts"},
    {"Text", "bindings/web/dom/character_data.ts"},
    {"alert", "bindings/web/environment.ts"},
    {"confirm", "bindings/web/environment.ts"},
    {"localStorage", "bindings/web/environment.ts"},
    {"prompt", "bindings/web/environment.ts"},
    {"devicePixelRatio", "bindings/web/environment.ts"},
    {"screen", "bindings/web/environment.ts"},
    {"scrollX", "bindings/web/environment.ts"},
    {"sessionStorage", "bindings/web/environment.ts"},
    {"AnimationEvent", "bindings/web/events.ts"},
    {"FocusEvent", "bindings/web/events.ts"},
    {"HashChangeEvent", "bindings/web/events.ts"},
    {"InputEvent", "bindings/web/events.ts"},
    {"KeyboardEvent", "bindings/web/events.ts"},
    {"MouseEvent", "bindings/web/events.ts"},
    {"PointerEvent", "bindings/web/events.ts"},
    {"PopStateEvent", "bindings/web/events.ts"},
    {"TransitionEvent", "bindings/web/events.ts"},
    {"UIEvent", "bindings/web/events.ts"},
    {"Window", "bindings/web/global_scope.ts"},
    {"history", "bindings/web/navigation.ts"},
    {"IntersectionObserver", "bindings/web/rendering/intersection_observer.ts"},
    {"getComputedStyle", "bindings/web/rendering/computed_style.ts"},
    {"ResizeObserver", "bindings/web/rendering/resize_observer.ts"},
    {"matchMedia", "bindings/web/rendering/viewport.ts"},
    {"scrollBy", "bindings/web/rendering/viewport.ts"},
    {"scrollTo", "bindings/web/rendering/viewport.ts"},
    {"postMessage", "bindings/web/window_messages.ts"},
});

constexpr auto worker_globals = std::to_array<LazyProperty>({
    {"DedicatedWorkerGlobalScope", "bindings/web/global_scope.ts"},
    {"WorkerGlobalScope", "bindings/web/global_scope.ts"},
    {"close", "bindings/web/worker_scope.ts"},
    {"importScripts", "bindings/web/worker_scope.ts"},
    {"postMessage", "bindings/web/worker_scope.ts"},
});

// Properties whose value changes or whose assignment acts. A worker has the first few.
constexpr std::size_t live_globals_in_workers = 5;
constexpr auto live_globals = std::to_array<const char*>({
    "onerror",
    "onmessage",
    "onmessageerror",
    "onrejectionhandled",
    "onunhandledrejection",
    "onblur",
    "onclick",
    "onfocus",
    "oninput",
    "onmousedown",
    "onmousemove",
    "onmouseup",
    "onkeypress",
    "onpointerdown",
    "onpointerup",
    "onhashchange",
    "onkeydown",
    "onkeyup",
    "onload",
    "onpageshow",
    "onpopstate",
    "onresize",
    "onscroll",
    "event",
    "innerHeight",
    "innerWidth",
    "pageYOffset",
    "scrollY",
});

// Both getter and setter.
JSValue access_live_global(JSContext* ctx, JSValueConst /*self*/, int argc, JSValueConst* argv, int index) noexcept {
  return guarded(ctx, [&] {
    Realm& realm = Realm::of(ctx);
    const Value name = realm.string(live_globals.at(static_cast<std::size_t>(index)));
    const Value module = realm.require("bindings/web/global_scope.ts");
    return argc > 0 ? module.call_method("setLive", {name.get(), *argv}) : module.call_method("getLive", {name.get()});
  });
}

}  // namespace

void install_web_globals(GlobalScope& scope) {
  Realm& realm = scope.realm();
  const Value global = realm.global();
  global.set("console", new_console(realm), not_enumerable);
  global.set("self", global.copy());
  for (const LazyProperty& property : shared_web_globals) define_lazily(global, property);
  if (scope.is_worker()) {
    for (const LazyProperty& property : worker_globals) define_lazily(global, property);
  } else {
    for (const LazyProperty& property : window_globals) define_lazily(global, property);
    for (const char* name : {"window", "top", "parent", "frames"}) global.set(name, global.copy());
  }
  const JSAtom tag = JS_ValueToAtom(realm.context(), global["Symbol"]["toStringTag"].get());
  Value kind = realm.string(scope.is_worker() ? "DedicatedWorkerGlobalScope" : "Window");
  JS_DefinePropertyValue(realm.context(), global.get(), tag, kind.release(), JS_PROP_CONFIGURABLE);
  JS_FreeAtom(realm.context(), tag);
  global.set("name", realm.string(""));

  for (std::size_t index = 0; index < (scope.is_worker() ? live_globals_in_workers : live_globals.size()); ++index) {
    const char* name = live_globals.at(index);
    const Value accessor =
        Value::adopt(realm.context(), JS_NewCFunctionMagic(realm.context(), access_live_global, name, 0,
                                                           JS_CFUNC_generic_magic, static_cast<int>(index)));
    define_accessor(global, name, accessor.copy(), accessor.copy());
  }
  conform_web_globals(realm, scope.is_worker());
}

}  // namespace phaseloop::js
