#pragma once

#include <cstddef>

#include "bindings/engine/native.hpp"
#include "phases/browser/agent.hpp"

namespace phaseloop::js {

class BrowserHost;

// The realm of a page or of a worker, as its event loop sees it: its microtasks, errors and rejections.
class GlobalScope final : public browser::Script {
 public:
  GlobalScope(BrowserHost& host, browser::Agent::Kind kind);

  static GlobalScope& of(Realm& realm);
  static GlobalScope& of(const Call& call) { return of(call.realm()); }

  // Call once, before any script runs.
  void attach(browser::Agent& agent);

  Realm& realm() { return realm_; }
  [[nodiscard]] browser::Agent& agent() const { return *agent_; }
  [[nodiscard]] bool is_worker() const { return kind_ == browser::Agent::Kind::worker; }

  // https://html.spec.whatwg.org/#report-an-exception
  void report(const Value& error);
  // Closes its loop, and aborts its script if that is running.
  void terminate();

  [[nodiscard]] bool has_jobs() const override { return !terminated_ && realm_.has_jobs(); }
  Completion run_job() override { return realm_.run_job(); }
  void report_uncaught() override { report(realm_.take_error()); }
  void checkpoint_ended() override;
  void holding_error(Action meanwhile) override;

 private:
  bool on_interrupt();
  void report_batch(std::size_t count);
  void queue_rejections_handled();

  BrowserHost& host_;
  browser::Agent::Kind kind_;
  Realm realm_;
  browser::Agent* agent_ = nullptr;
  // The promise whose unhandledrejection event is being fired.
  Value being_reported_;
  bool terminated_ = false;
};

// The timer, frame and idle functions, and everything else on the global object.
void install_scheduling_functions(GlobalScope& scope);
void install_web_globals(GlobalScope& scope);

}  // namespace phaseloop::js
