// setTimeout, requestAnimationFrame, requestIdleCallback and their kin. They are C++ so that a script that uses
// nothing else loads no module.
#include <algorithm>
#include <array>
#include <cstdint>

#include "bindings/engine/host.hpp"
#include "bindings/engine/host_module.hpp"
#include "bindings/engine/stored_callback.hpp"
#include "bindings/web/global_scope.hpp"

namespace phaseloop::js {
namespace {

using browser::RenderStep;

// Web IDL's `long`, which wraps.
std::int32_t long_of(JSContext* ctx, JSValueConst value) {
  std::int32_t number = 0;
  check(JS_ToInt32(ctx, &number, value));
  return number;
}

StoredCallback callback_of(const Call& call, const char* name) {
  if (JS_IsFunction(call.ctx, call[0]) == 0) {
    JS_ThrowTypeError(call.ctx, "Failed to execute '%s': parameter 1 is not of type 'Function'.", name);
    throw Thrown{};
  }
  return {call.realm(), call[0]};
}

// Anything but a function is a script's source.
StoredCallback timer_handler_of(const Call& call) {
  Realm& realm = call.realm();
  if (JS_IsFunction(call.ctx, call[0]) != 0 || call.arguments.empty()) {
    callback_of(call, "setTimeout");
    return {realm, call[0], call.from(2)};
  }
  const Value source = realm.string(call.string(0));
  const Value name = realm.string("[timer]");
  std::array<JSValueConst, 2> arguments{source.get(), name.get()};
  return {realm, realm.require("native:compiler")["runScript"].get(), arguments};
}

template <bool repeats>
Value set_web_timer(Call& call) {
  auto run = [handler = timer_handler_of(call)]() mutable { return handler.call(handler.realm().global().get()); };
  return Value::number(GlobalScope::of(call).agent().timers().set(long_of(call.ctx, call[1]), repeats, std::move(run)));
}

Value clear_web_timer(Call& call) {
  GlobalScope::of(call).agent().timers().clear(long_of(call.ctx, call[0]));
  return {};
}

Value queue_web_microtask(Call& call) {
  callback_of(call, "queueMicrotask");
  return queue_microtask(call);
}

Value request_animation_frame(Call& call) {
  auto run = [callback = callback_of(call, "requestAnimationFrame")](double timestamp) mutable {
    JSValue argument = Value::number(timestamp).get();
    return callback.call_with({&argument, 1});
  };
  return Value::number(GlobalScope::of(call).agent().rendering().request(RenderStep::frame_callbacks, std::move(run)));
}

Value cancel_animation_frame(Call& call) {
  const auto id = static_cast<browser::Rendering::Id>(long_of(call.ctx, call[0]));
  GlobalScope::of(call).agent().rendering().cancel(RenderStep::frame_callbacks, id);
  return {};
}

Value new_idle_deadline(Realm& realm, browser::IdleDeadline deadline) {
  const Value ends_at = Value::number(static_cast<double>(deadline.ends_at) / millisecond);
  return realm.require("bindings/web/idle_deadline.ts")
      .call_method("idleDeadline", {ends_at.get(), Value::boolean(deadline.did_timeout).get()});
}

Value request_idle_callback(Call& call) {
  auto run = [callback = callback_of(call, "requestIdleCallback")](browser::IdleDeadline deadline) mutable {
    Value object;
    if (callback.realm().attempt([&] { object = new_idle_deadline(callback.realm(), deadline); }) ==
        Completion::threw) {
      return Completion::threw;
    }
    JSValue argument = object.get();
    return callback.call_with({&argument, 1});
  };
  const Value options = call.value(1);
  const std::int32_t timeout = options.is_object() ? long_of(call.ctx, options["timeout"].get()) : 0;
  return Value::number(
      GlobalScope::of(call).agent().idle().request(std::max(timeout, 0) * millisecond, std::move(run)));
}

Value cancel_idle_callback(Call& call) {
  GlobalScope::of(call).agent().idle().cancel(static_cast<browser::IdlePeriods::Id>(long_of(call.ctx, call[0])));
  return {};
}

}  // namespace

void install_scheduling_functions(GlobalScope& scope) {
  const Value global = scope.realm().global();
  define<set_web_timer<false>>(global, "setTimeout", 1);
  define<set_web_timer<true>>(global, "setInterval", 1);
  define<clear_web_timer>(global, "clearTimeout");
  define<clear_web_timer>(global, "clearInterval");
  define<queue_web_microtask>(global, "queueMicrotask", 1);
  define<request_animation_frame>(global, "requestAnimationFrame", 1);
  define<cancel_animation_frame>(global, "cancelAnimationFrame", 1);
  if (scope.is_worker()) return;
  define<request_idle_callback>(global, "requestIdleCallback", 1);
  define<cancel_idle_callback>(global, "cancelIdleCallback", 1);
}

}  // namespace phaseloop::js
