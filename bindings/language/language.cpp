#include "bindings/language/language.hpp"

#include <array>

#include "bindings/engine/host.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/modules/linker.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {
namespace {

constexpr auto common_globals = std::to_array<LazyProperty>({
    {"__phaseloop", "bindings/rewrite/runtime/index.ts", "default"},
    {"Intl", "bindings/language/additions.ts"},
    {"WebAssembly", "bindings/language/additions.ts"},
});

constexpr auto disposal_globals = std::to_array<LazyProperty>({
    {"AsyncDisposableStack", "bindings/language/disposal.ts"},
    {"DisposableStack", "bindings/language/disposal.ts"},
    {"SuppressedError", "bindings/language/disposal.ts"},
});

constexpr LazyProperty array_from_async{"fromAsync", "bindings/language/additions.ts"};

void add_disposal_symbols(const Realm& realm, const Value& symbol) {
  symbol.set("dispose", symbol.call_method("for", {realm.string("nodejs.dispose").get()}), 0);
  symbol.set("asyncDispose", symbol.call_method("for", {realm.string("nodejs.asyncDispose").get()}), 0);
}

Value current_async_context(Call& call) { return call.realm().async_context().copy(); }

Value enter_async_context(Call& call) {
  call.realm().async_context() = call.value(0);
  return {};
}

const NativeModule async_context_module("native:async_context", [](Realm& /*realm*/, const Value& exports) {
  define<current_async_context>(exports, "currentContext");
  define<enter_async_context>(exports, "enterContext");
});

}  // namespace

void install_language(Realm& realm) {
  const auto& profile = realm.host().request().host.node;
  const Value global = realm.global();
  install_errors(realm);
  install_engine_messages(realm);
  install_linker(realm);
  if (realm.host().probed_by() != nullptr) realm.state<Probes>();
  for (const LazyProperty& property : common_globals) define_lazily(global, property);
  if (!profile || profile->has(node::Switch::es_modules)) add_disposal_symbols(realm, global["Symbol"]);
  if (!profile || profile->has(node::Switch::has_disposal)) {
    for (const LazyProperty& property : disposal_globals) define_lazily(global, property);
    define_lazily(global["Array"], array_from_async);
  } else {
    realm.require("bindings/language/older_hosts.ts").call_method("imitateOlderHost");
  }
  // A profile can have this one switch flipped, to see what it decides.
  if (profile && profile->has(node::Switch::slow_await)) {
    realm.require("bindings/language/slow_await.ts").call_method("slowAwaitDown");
  }
}

}  // namespace phaseloop::js
