// native:host
#include <algorithm>
#include <array>

#include "bindings/engine/host.hpp"
#include "bindings/engine/host_module.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {
namespace {

Value write_output(Call& call) {
  const int descriptor = static_cast<int>(call.integer(0));
  if (JS_IsString(call[1]) != 0) {
    std::string text;
    append_well_formed(text, Utf8(call.ctx, call[1]).view());
    call.host().print(descriptor, text);
  } else {
    const std::span<char> bytes = call.bytes(1);
    call.host().print(descriptor, {bytes.data(), bytes.size()});
  }
  return {};
}

Value is_terminal(Call& call) {
  return Value::boolean(call.host().output().is_terminal(static_cast<int>(call.integer(0))));
}

Value script_now(Call& call) { return Value::number(static_cast<double>(call.host().script_time()) / millisecond); }

Value time_stamp(Call& call) { return Value::number(static_cast<double>(call.host().clock().stamp()) / millisecond); }

Value report_exception(Call& call) {
  call.host().report_exception(call.realm(), call.value(0));
  return {};
}

Value note_gap(Call& call) {
  const std::string kind = call.string(0);
  const GapKind otherwise = kind == "ignored" ? GapKind::ignored : GapKind::stand_in;
  call.host().note_gap(kind == "unsupported" ? GapKind::unsupported : otherwise, call.string(1),
                       call.has(2) ? call.string(2) : "", call.has(3) ? call.string(3) : "");
  return {};
}

Value note_rule(Call& call) {
  TraceSink* sink = call.host().monitor().sink();
  if (sink == nullptr) return {};
  const auto rule = std::ranges::find(all_rules(), call.string(0), &RuleText::id);
  if (rule != all_rules().end()) sink->noted(call.string(1), rule->rule);
  return {};
}

Value charge_iterations(Call& call) {
  const double thousands = call.number(0) / 1000;
  const auto span = static_cast<Nanos>(thousands * static_cast<double>(call.host().costs().thousand_empty_iterations));
  call.host().spend(span);
  call.host().clock().make_up_for_skipped(span);
  return {};
}

Value block_thread(Call& call) {
  constexpr double longest = 1e12;
  const auto span = static_cast<Nanos>(std::min(call.number(0), longest) * millisecond);
  call.host().clock().block(span);
  return {};
}

// Takes the function and its async context.
JSValue run_microtask(JSContext* ctx, int /*argc*/, JSValueConst* stored) noexcept {
  Realm::of(ctx).async_context() = Value::retain(ctx, stored[1]);
  return JS_Call(ctx, stored[0], JS_UNDEFINED, 0, nullptr);
}

void fill_host_module(Realm& realm, const Value& exports) {
  const Host& host = realm.host();
  const Value rules = Value::object(realm.context());
  host.describe_rules(rules);
  exports.set("rules", rules.copy());
  exports.set("profileName", realm.string(host.request().host.name));

  exports.set("timeOrigin", Value::number(to_fine_milliseconds(host.clock().started_at())));
  define<write_output>(exports, "write");
  define<is_terminal>(exports, "isTerminal");
  define<script_now>(exports, "now");
  define<time_stamp>(exports, "stamp");
  define<queue_microtask>(exports, "queueMicrotask", 1);
  define<report_exception>(exports, "reportException");
  define<note_gap>(exports, "noteGap");
  define<note_rule>(exports, "noteRule");
  define<charge_iterations>(exports, "chargeIterations");
  define<block_thread>(exports, "block");
}

const NativeModule host_module("native:host", fill_host_module);

}  // namespace

void require_function(const Call& call, std::size_t index) {
  if (JS_IsFunction(call.ctx, call[index]) != 0) return;
  const Value name = call.realm().string("callback");
  call.realm().require("bindings/common/coded_errors.ts").call_method("validateFunction", {call[index], name.get()});
}

Value queue_microtask(Call& call) {
  require_function(call, 0);
  Probes* probes = call.realm().probes();
  const Value callback = probes == nullptr ? call.value(0) : probes->claiming_microtask(call[0]);
  std::array<JSValueConst, 2> stored{callback.get(), call.realm().async_context().get()};
  check(JS_EnqueueJob(call.ctx, run_microtask, stored.size(), stored.data()));
  return {};
}

}  // namespace phaseloop::js
