// Date on the host's clock. A call into the engine counts as virtual time, so the common forms make none.
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/time_and_chance.hpp"

namespace phaseloop::js {
namespace {

struct DateFunctions {
  explicit DateFunctions(Realm& realm) : engines(realm.global()["Date"]), to_string(engines["prototype"]["toString"]) {}
  Value engines;
  Value to_string;
  Value ours;
};

double unix_milliseconds(Host& host) {
  const Millis whole = host.clock().unix_time(host.script_time()) / millisecond;
  return static_cast<double>(whole);
}

Value date_now(Call& call) { return Value::number(unix_milliseconds(call.host())); }

// `call.self` is new.target.
Value construct_date(Call& call) {
  JSContext* ctx = call.ctx;
  const auto& functions = call.realm().state<DateFunctions>();
  const auto date_at = [ctx](double time) { return Value::adopt(ctx, JS_NewDate(ctx, time)); };
  if (JS_IsUndefined(call.self) != 0)
    return functions.to_string.call({}, date_at(unix_milliseconds(call.host())).get());

  const auto count = static_cast<int>(call.arguments.size());
  if (count > 1 || (count == 1 && JS_IsNumber(call[0]) == 0)) {
    return Value::adopt(ctx,
                        JS_CallConstructor2(ctx, functions.engines.get(), call.self, count, call.arguments.data()));
  }
  Value date = date_at(count == 0 ? unix_milliseconds(call.host()) : call.number(0));
  if (JS_StrictEq(ctx, call.self, functions.ours.get()) == 0) {
    const Value prototype = Value::retain(ctx, call.self)["prototype"];
    if (prototype.is_object()) check(JS_SetPrototype(ctx, date.get(), prototype.get()));
  }
  return date;
}

}  // namespace

void install_date(Realm& realm) {
  constexpr int most_arguments = 7;
  JSContext* ctx = realm.context();
  auto& functions = realm.state<DateFunctions>();
  Value date = Value::adopt(
      ctx, JS_NewCFunction2(ctx, native<construct_date>, "Date", most_arguments, JS_CFUNC_constructor_or_func, 0));
  define<date_now>(date, "now", 0, not_enumerable);
  for (const char* name : {"parse", "UTC"}) date.set(name, functions.engines[name], not_enumerable);
  link_constructor(date, functions.engines["prototype"]);
  functions.ours = date.copy();
  realm.global().set("Date", std::move(date), not_enumerable);
}

}  // namespace phaseloop::js
