// setTimeout, requestAnimationFrame, requestIdleCallback and their kin. They are C++ so that a script that uses
// nothing else loads no module.
#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/host_module.hpp"
#include "bindings/web/global_scope.hpp"
#include "bindings/web/task_callback.hpp"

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
  return callback_for_another_task(call.realm(), call[0]);
}

// Anything but a function is a script's source.
StoredCallback timer_handler_of(const Call& call) {
  Realm& realm = call.realm();
  if (JS_IsFunction(call.ctx, call[0]) != 0 || call.arguments.empty()) {
    callback_of(call, "setTimeout");
    return callback_for_another_task(realm, call[0], call.from(2));
  }
  const Value source = realm.string(call.string(0));
  const Value name = realm.string("[timer]");
  std::array<JSValueConst, 2> arguments{source.get(), name.get()};
  return callback_for_another_task(realm, realm.require("native:compiler")["runScript"].get(), arguments);
}

template <bool repeats>
Value set_web_timer(Call& call) {
  auto run = [handler = timer_handler_of(call)]() mutable { return handler.call(handler.realm().global().get()); };
  return Value::number(GlobalScope::of(call).agent().timers().set(long_of(call.ctx, call[1]), repeats, std::move(run)));
}

Value clear_web_timer(Call& call) {
  GlobalScope::of(call).agent().timers().clear(std::max(long_of(call.ctx, call[0]), 0));
  return {};
}

Value queue_web_microtask(Call& call) {
  callback_of(call, "queueMicrotask");
  Value& context = call.realm().async_context();
  if (context.is_undefined() || GlobalScope::of(call).agent().dispatcher().profile.microtasks_inherit_priority) {
    return queue_microtask(call);
  }
  Value kept = std::exchange(context, {});
  queue_microtask(call);
  context = std::move(kept);
  return {};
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

Value request_idle_callback(Call& call) {
  auto run = [callback = callback_of(call, "requestIdleCallback")](browser::IdleDeadline deadline) {
    Realm& realm = callback.realm();
    return realm.attempt([&] {
      const Value ends_at = Value::number(static_cast<double>(deadline.ends_at) / millisecond);
      realm.require("bindings/web/idle_deadline.ts")
          .call_method("runIdleCallback",
                       {callback.function(), ends_at.get(), Value::boolean(deadline.did_timeout).get()});
    });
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

Value queue_traversal(Call& call) {
  auto start = [callback = callback_for_another_task(call.realm(), call[0])]() mutable { return callback.call(); };
  const browser::TaskKind kind{.source = browser::Source::history, .label = "history.go"};
  return Value::number(static_cast<double>(GlobalScope::of(call).agent().tasks().post(kind, std::move(start))));
}

const NativeModule scheduling_module("native:scheduling", [](Realm& realm, const Value& exports) {
  exports.set("queuesTraversal", Value::boolean(GlobalScope::of(realm).agent().dispatcher().profile.queues_traversal));
  define<queue_traversal>(exports, "queueTraversal");
});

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
