#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bindings/engine/host.hpp"
#include "bindings/web/global_scope.hpp"
#include "phases/browser/loop.hpp"

namespace phaseloop::js {

// A script in a page, on the browser's loop, with the workers that it starts.
class BrowserHost final : public Host {
 public:
  explicit BrowserHost(const Surroundings& surroundings);
  ~BrowserHost() override;

  static BrowserHost& of(const Call& call) { return static_cast<BrowserHost&>(call.host()); }

  int run() override;
  Realm& realm() override { return scopes_.at(loop_.current_index())->realm(); }
  void describe_rules(const Value& rules) const override;
  void report_exception(Realm& realm, Value error) override;
  void spend(Nanos computation) override;
  Nanos script_time() override;

  // A browser compiles each function when it is first called, so the operations that follow are slower for a while.
  void expect_compiling(std::size_t source_bytes);

  browser::Loop& loop() { return loop_; }

  // Returns the creator's end of the worker's port.
  browser::PortId spawn_worker(GlobalScope& creator, std::string setup);
  void terminate_worker(browser::PortId port);

 private:
  void run_entry(Realm& realm) const;

  const browser::Profile& profile_;
  // In the order of the loop's agents.
  std::vector<std::unique_ptr<GlobalScope>> scopes_;
  browser::Loop loop_;
  std::map<browser::PortId, GlobalScope*> workers_;
  Nanos computed_alone_ = 0;
  Nanos compiling_left_ = 0;
};

}  // namespace phaseloop::js
