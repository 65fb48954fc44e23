// The parts of `process` that must be fast or can stop the run. The rest is in process.ts.
#include "bindings/engine/host_module.hpp"
#include "bindings/engine/lazy.hpp"
#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

Value next_tick(Call& call) {
  require_function(call, 0);
  NodeHost::of(call).queue_tick({call.realm(), call[0], call.from(1)});
  return {};
}

Value exit_process(Call& call) {
  NodeHost& host = NodeHost::of(call);
  if (call.has(0)) check(JS_SetPropertyStr(call.ctx, host.process().get(), "exitCode", call.value(0).release()));
  host.exit();
}

void extend_process(Realm& realm, const Value& process) {
  realm.require("bindings/node/process.ts").call_method("extendProcess", {process.get()});
}

}  // namespace

Value new_process(Realm& realm) {
  Value process = new_extensible_object(realm, extend_process);
  define<next_tick>(process, "nextTick", 1);
  define<exit_process>(process, "exit", 1);
  process.set("exitCode", {});
  return process;
}

}  // namespace phaseloop::js
