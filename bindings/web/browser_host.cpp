#include "bindings/web/browser_host.hpp"

#include <algorithm>
#include <utility>

#include "bindings/releases/releases.hpp"

namespace phaseloop::js {
namespace {

// See docs/cost-model.md.
constexpr Nanos compiling_per_byte = 7;
constexpr Nanos slowdown_while_compiling = 40;

std::vector<std::unique_ptr<GlobalScope>> with_window_scope(BrowserHost& host) {
  std::vector<std::unique_ptr<GlobalScope>> scopes;
  scopes.push_back(std::make_unique<GlobalScope>(host, browser::Agent::Kind::window));
  return scopes;
}

}  // namespace

BrowserHost::BrowserHost(const Surroundings& surroundings)
    : Host(surroundings),
      profile_(*browser::find_profile(surroundings.request.host.name)),
      scopes_(with_window_scope(*this)),
      loop_(surroundings.driver, *scopes_.front(), profile_, surroundings.request.page) {
  scopes_.front()->attach(loop_.window());
}

BrowserHost::~BrowserHost() { loop_.drop_work(); }

// A page has no exit code of its own, and outlives its errors.
int BrowserHost::run() {
  Realm& window = realm();
  const auto perform = [&window](const browser::Input& input) {
    return window.attempt([&] {
      window.require("bindings/web/input.ts")
          .call_method("perform", {window.string(input.action).get(), window.string(input.argument).get()});
    });
  };
  loop_.run([&] { return window.attempt([&] { run_entry(window); }); }, perform);
  return 0;
}

void BrowserHost::run_entry(Realm& realm) const {
  const Script& script = request().script;
  const Value source = realm.string(script.source);
  const Value name = realm.string(script.path);
  if (!request().page.body.empty()) realm.require("bindings/web/dom/document.ts");
  if (script.is_markup()) {
    realm.require("bindings/web/page_load.ts").call_method("loadPage", {source.get()});
  } else if (script.input_type == InputType::module || script.path.ends_with(".mjs")) {
    realm.require("bindings/web/script_files.ts").call_method("runEntryModule", {source.get()});
  } else {
    const auto run_classic = [&] {
      realm.require("native:compiler").call_method("runScript", {source.get(), name.get()});
    };
    if (realm.attempt(run_classic) == Completion::returned || realm.is_stopped()) return;
    realm.require("bindings/web/script_files.ts")
        .call_method("retryAsModule", {source.get(), realm.take_error().get()});
  }
}

void BrowserHost::describe_rules(const Value& rules) const {
  const BrowserBuild& build = browser_build_of(request().host);
  rules.set("observers_by_age", Value::boolean(build.observers_by_age));
  rules.set("repeats_final_progress", Value::boolean(build.repeats_final_progress));
  rules.set("queues_content_loaded", Value::boolean(build.queues_content_loaded));
  rules.set("queues_load", Value::boolean(build.queues_load));
  rules.set("parser_has_budget", Value::boolean(build.parser_has_budget));
}

void BrowserHost::report_exception(Realm& realm, Value error) { GlobalScope::of(realm).report(error); }

void BrowserHost::expect_compiling(std::size_t source_bytes) {
  compiling_left_ += static_cast<Nanos>(source_bytes) * compiling_per_byte;
}

void BrowserHost::spend(Nanos computation) {
  const Nanos compiling = std::min(compiling_left_, computation * slowdown_while_compiling);
  compiling_left_ -= compiling;
  computation += compiling;
  computed_alone_ += computation;
  if (!loop_.has_workers() || computed_alone_ < clock().computation_slice()) {
    Host::spend(computation);
    return;
  }
  computed_alone_ = 0;
  loop_.compute(computation);
}

Nanos BrowserHost::script_time() {
  const Nanos now = Host::script_time();
  if (loop_.has_workers()) loop_.run_others(now);
  return now;
}

browser::PortId BrowserHost::spawn_worker(GlobalScope& creator, std::string setup) {
  GlobalScope& scope = *scopes_.emplace_back(std::make_unique<GlobalScope>(*this, browser::Agent::Kind::worker));
  const auto [outside, inside] = loop_.ports().open_pair(browser::Ports::Kind::worker);
  scope.attach(loop_.add_worker(creator.agent(), scope, [&realm = scope.realm(), inside, setup = std::move(setup)] {
    return realm.attempt([&] {
      realm.require("bindings/web/worker_scope.ts")
          .call_method("startWorker", {Value::number(inside).get(), realm.string(setup).get()});
    });
  }));
  workers_[outside] = &scope;
  return outside;
}

// https://html.spec.whatwg.org/#terminate-a-worker
void BrowserHost::terminate_worker(browser::PortId port) {
  loop_.ports().close(port);
  workers_.at(port)->terminate();
}

}  // namespace phaseloop::js
