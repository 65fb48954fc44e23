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

bool is_zero(const Call& call) { return JS_IsNumber(call[0]) != 0 && call.number(0) == 0; }

struct ExitCode {
  explicit ExitCode(Realm& /*realm*/) {}

  Value value;
};

Value get_exit_code(Call& call) { return call.realm().state<ExitCode>().value.copy(); }

Value set_exit_code(Call& call) {
  const bool is_plain = JS_VALUE_GET_TAG(call[0]) == JS_TAG_INT || JS_IsUndefined(call[0]) != 0;
  call.realm().state<ExitCode>().value =
      is_plain ? call.value(0)
               : call.realm().require("bindings/node/process/exit_code.ts").call_method("checkedExitCode", {call[0]});
  return {};
}

Value exit_process(Call& call) {
  NodeHost& host = NodeHost::of(call);
  const bool is_given =
      host.has(Switch::validates_exit_code) ? !call.from(0).empty() : call.boolean(0) || is_zero(call);
  if (is_given) check(JS_SetPropertyStr(call.ctx, host.process().get(), "exitCode", call.value(0).release()));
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
  if (realm.host().request().host.has(Switch::validates_exit_code)) {
    define_accessor(process, "exitCode", function<get_exit_code>(realm, "get"), function<set_exit_code>(realm, "set"),
                    JS_PROP_ENUMERABLE);
  } else {
    process.set("exitCode", {});
  }
  return process;
}

}  // namespace phaseloop::js
