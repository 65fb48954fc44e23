#include "bindings/language/language.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "bindings/engine/host.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/modules/linker.hpp"
#include "bindings/releases/releases.hpp"
#include "bindings/surface/placeholders.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {
namespace {

constexpr auto common_globals = std::to_array<LazyProperty>({
    {"__phaseloop", "bindings/rewrite/runtime/index.ts", "default"},
    {"FinalizationRegistry", "bindings/language/weak_references.ts"},
    {"WeakRef", "bindings/language/weak_references.ts"},
    {"Intl", "bindings/language/locale.ts", "intl"},
});

constexpr auto disposal_globals = std::to_array<LazyProperty>({
    {"AsyncDisposableStack", "bindings/language/disposal.ts"},
    {"DisposableStack", "bindings/language/disposal.ts"},
    {"SuppressedError", "bindings/language/disposal.ts"},
});

constexpr auto date_locale_methods = std::to_array<LazyProperty>({
    {"toLocaleDateString", "bindings/language/locale.ts"},
    {"toLocaleString", "bindings/language/locale.ts", "dateToLocaleString"},
    {"toLocaleTimeString", "bindings/language/locale.ts"},
});

constexpr LazyProperty number_locale_method{"toLocaleString", "bindings/language/locale.ts", "numberToLocaleString"};
constexpr LazyProperty locale_compare{"localeCompare", "bindings/language/locale.ts"};
constexpr LazyProperty atomics_wait{"wait", "bindings/language/additions.ts", "atomicsWait"};
constexpr LazyProperty array_from_async{"fromAsync", "bindings/language/additions.ts"};

void add_disposal_symbols(const Realm& realm, const Value& symbol) {
  symbol.set("dispose", symbol.call_method("for", {realm.string("nodejs.dispose").get()}), 0);
  symbol.set("asyncDispose", symbol.call_method("for", {realm.string("nodejs.asyncDispose").get()}), 0);
}

// Such as "Map" or "Map.prototype".
Value builtin_at(const Value& global, std::string_view path) {
  Value type = global[std::string(path.substr(0, path.find('.'))).c_str()];
  return path.ends_with(".prototype") ? type["prototype"] : std::move(type);
}

void remove_newer_methods(const HostProfile& host, const Value& global) {
  for (const auto& [owner, name] : features_lacked(host, Feature::unused_method)) {
    remove_property(builtin_at(global, owner), std::string(name).c_str());
  }
}

// The methods that the engine lacks and that need no placeholder.
constexpr auto added_methods = std::to_array<LazyProperty>({
    {"isRawJSON", "bindings/language/additions.ts"},
    {"fromBase64", "bindings/language/byte_text.ts"},
    {"fromHex", "bindings/language/byte_text.ts"},
    {"toBase64", "bindings/language/byte_text.ts"},
    {"toHex", "bindings/language/byte_text.ts"},
});

void add_lacked_methods(const HostProfile& host, const Value& global) {
  // Looked up once in a process, not in each run.
  static std::map<std::string, std::vector<RecordedMember>> lacked_by_host;
  const auto [lacked, is_new] = lacked_by_host.try_emplace(host.name);
  if (is_new) {
    for (const auto& [owner, name] : features_present(host, Feature::lacked_method)) {
      if (const auto member = find_own_member(host, owner, name)) lacked->second.push_back(*member);
    }
  }
  for (const RecordedMember& member : lacked->second) {
    const auto* ours = std::ranges::find(added_methods, member.name, &LazyProperty::name);
    if (ours == added_methods.end()) {
      define_placeholder(builtin_at(global, member.owner), member);
    } else {
      define_lazily(builtin_at(global, member.owner), *ours);
    }
  }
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

void remove_property(const Value& owner, const char* name) {
  const JSAtom atom = JS_NewAtom(owner.context(), name);
  const int status = JS_DeleteProperty(owner.context(), owner.get(), atom, 0);
  JS_FreeAtom(owner.context(), atom);
  check(status);
}

void install_language(Realm& realm) {
  const HostProfile& host = realm.host().request().host;
  const Value global = realm.global();
  install_errors(realm);
  install_built_in_costs(realm);
  install_engine_messages(realm);
  install_error_borders(realm);
  install_promise_groups(realm);
  install_linker(realm);
  if (realm.host().probed_by() != nullptr) realm.state<Probes>();
  for (const LazyProperty& property : common_globals) define_lazily(global, property);
  for (const LazyProperty& method : date_locale_methods) define_lazily(global["Date"]["prototype"], method);
  define_lazily(global["Number"]["prototype"], number_locale_method);
  define_lazily(global["String"]["prototype"], locale_compare);
  if (host.node) define_lazily(global["Atomics"], atomics_wait);
  if (!host.node || host.has(Switch::has_disposal_symbols)) add_disposal_symbols(realm, global["Symbol"]);
  if (!host.node || host.has(Switch::has_from_async)) define_lazily(global["Array"], array_from_async);
  if (!host.node || host.has(Switch::has_disposal)) {
    for (const LazyProperty& property : disposal_globals) define_lazily(global, property);
  } else {
    realm.require("bindings/language/older_hosts.ts").call_method("imitateOlderHost");
  }
  remove_newer_methods(host, global);
  add_lacked_methods(host, global);
  if (host.has(Switch::slow_await)) {
    realm.require("bindings/language/slow_await.ts").call_method("slowAwaitDown");
  }
}

}  // namespace phaseloop::js
