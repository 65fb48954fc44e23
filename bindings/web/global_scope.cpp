#include "bindings/web/global_scope.hpp"

#include <utility>

#include "bindings/language/language.hpp"
#include "bindings/web/browser_host.hpp"

namespace phaseloop::js {
namespace {

struct ScopeOfRealm {
  explicit ScopeOfRealm(Realm& /*realm*/) {}
  GlobalScope* scope = nullptr;
};

constexpr const char* web_errors_module = "bindings/web/errors.ts";

constexpr browser::TaskKind rejection_task(std::string_view label) {
  return {.source = browser::Source::dom, .label = label, .rule = Rule::web_rejections};
}

}  // namespace

GlobalScope::GlobalScope(BrowserHost& host, browser::Agent::Kind kind) : host_(host), kind_(kind), realm_(&host) {}

GlobalScope& GlobalScope::of(Realm& realm) { return *realm.state<ScopeOfRealm>().scope; }

void GlobalScope::attach(browser::Agent& agent) {
  agent_ = &agent;
  realm_.state<ScopeOfRealm>().scope = this;
  realm_.rejections().on_handled_late([this] { queue_rejections_handled(); });
  JS_SetInterruptHandler(
      realm_.runtime(),
      [](JSRuntime*, void* scope) { return static_cast<GlobalScope*>(scope)->on_interrupt() ? 1 : 0; }, this);
  install_language(realm_);
  install_scheduling_functions(*this);
  install_web_globals(*this);
}

bool GlobalScope::on_interrupt() { return host_.on_interrupt() || terminated_; }

void GlobalScope::report(const Value& error) {
  if (terminated_) return;
  const auto report = [&] { realm_.require(web_errors_module).call_method("reportError", {error.get()}); };
  // What fails here, such as a stack that is still too deep, has nowhere left to be reported.
  if (realm_.attempt(report) == Completion::threw) realm_.take_error();
}

void GlobalScope::terminate() {
  terminated_ = true;
  agent_->close();
}

void GlobalScope::holding_error(Action meanwhile) {
  Value error = realm_.take_error();
  meanwhile();
  JS_Throw(realm_.context(), error.release());
  realm_.keep_error();
}

// https://html.spec.whatwg.org/#notify-about-rejected-promises
void GlobalScope::checkpoint_ended() {
  if (!realm_.rejections().has_new()) return;
  agent_->tasks().post(rejection_task("unhandledrejection"), [this, count = realm_.rejections().begin_batch()] {
    return realm_.attempt([&] { report_batch(count); });
  });
}

void GlobalScope::report_batch(std::size_t count) {
  for (; count > 0; --count) {
    const auto rejection = realm_.rejections().next_in_batch();
    if (!rejection || rejection->handled) continue;
    being_reported_ = rejection->promise.copy();
    realm_.require(web_errors_module)
        .call_method("reportRejection", {rejection->promise.get(), rejection->reason.get()});
    being_reported_ = {};
  }
}

// https://html.spec.whatwg.org/#the-hostpromiserejectiontracker-implementation
void GlobalScope::queue_rejections_handled() {
  auto late = realm_.rejections().next_handled_late();
  if (!late || JS_SameValue(realm_.context(), late->promise.get(), being_reported_.get()) != 0) return;
  agent_->tasks().post(rejection_task("rejectionhandled"), [this, rejection = *std::move(late)] {
    return realm_.attempt([&] {
      realm_.require(web_errors_module).call_method("reportHandled", {rejection.promise.get(), rejection.reason.get()});
    });
  });
}

}  // namespace phaseloop::js
