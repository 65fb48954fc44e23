// console.log of plain values, which is all that most scripts need. The rest is in bindings/common/console.ts.
#include <algorithm>
#include <cmath>

#include "bindings/engine/host.hpp"
#include "bindings/engine/host_module.hpp"
#include "bindings/engine/lazy.hpp"

namespace phaseloop::js {
namespace {

constexpr const char* console_module_id = "bindings/common/console.ts";

struct ConsoleState {
  explicit ConsoleState(Realm& realm) : colours(realm.host().output().is_terminal(1)) {}
  bool colours;
  Value log_route;
};

bool prints_as_it_converts(JSValueConst value, bool colours) {
  if (JS_IsString(value) != 0) return true;
  if (colours) return false;
  if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value))) return JS_VALUE_GET_FLOAT64(value) != 0;
  return JS_IsNumber(value) != 0 || JS_IsBool(value) != 0 || JS_IsNull(value) != 0 || JS_IsUndefined(value) != 0;
}

bool quotes_later_strings(const Call& call) {
  return call.host().request().host.has(Switch::legacy_inspect) && JS_IsString(call[0]) == 0;
}

bool format_plainly(const Call& call, bool colours, std::string& line) {
  if (call.arguments.size() > 1 && quotes_later_strings(call)) return false;
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    if (!prints_as_it_converts(call[index], colours)) return false;
    if (index == 1 && line.contains('%')) return false;
    if (index > 0) line += ' ';
    append_well_formed(line, Utf8(call.ctx, call[index]).view());
  }
  return true;
}

Value call_with_all(const Value& function, const Call& call) {
  return Value::adopt(call.ctx, JS_Call(call.ctx, function.get(), JS_UNDEFINED, static_cast<int>(call.arguments.size()),
                                        call.arguments.data()));
}

Value console_log(Call& call) {
  const ConsoleState& state = call.realm().state<ConsoleState>();
  if (std::ranges::any_of(call.arguments, JS_IsObject)) call.host().charge_unless_waived({Cost::object_log});
  if (!state.log_route.is_undefined()) return call_with_all(state.log_route.copy(), call);

  std::string line;
  if (!format_plainly(call, state.colours, line)) {
    const Value text = call_with_all(call.realm().require(console_module_id)["formatLog"], call);
    line.clear();
    append_well_formed(line, Utf8(call.ctx, text.get()).view());
  }
  line += '\n';
  call.host().print(1, line);
  return {};
}

void extend_console(Realm& realm, const Value& console) {
  realm.require(console_module_id).call_method("extendConsole", {console.get()});
}

Value route_log(Call& call) {
  call.realm().state<ConsoleState>().log_route = call.value(0);
  return {};
}

const NativeModule console_module("native:console", [](Realm& /*realm*/, const Value& exports) {
  define<route_log>(exports, "routeLog");
});

}  // namespace

Value new_console(Realm& realm) {
  Value console = new_extensible_object(realm, extend_console);
  define<console_log>(console, "log");
  return console;
}

}  // namespace phaseloop::js
