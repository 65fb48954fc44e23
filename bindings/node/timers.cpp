// setTimeout, setInterval, setImmediate and their objects. When they run is the loop's business.
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>

#include "bindings/engine/host_module.hpp"
#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

// A task that belongs to a script object, which the loop keeps alive while the task waits.
template <typename Kind>
class ScriptTask : public Kind {
 public:
  template <typename... Arguments>
  explicit ScriptTask(StoredCallback&& callback, Arguments... arguments)
      : Kind(arguments...), callback_(std::move(callback)) {}
  virtual ~ScriptTask() = default;

  Completion run() override { return callback_.call(object()); }
  void retain() override { JS_DupValueRT(callback_.runtime(), object()); }
  void release() override { JS_FreeValueRT(callback_.runtime(), object()); }

  void belong_to(const Value& object) { object_ = JS_VALUE_GET_PTR(object.get()); }
  void mark(JSRuntime* runtime, JS_MarkFunc* marker) const { callback_.mark(runtime, marker); }
  [[nodiscard]] JSValueConst function() const { return callback_.function(); }

 private:
  [[nodiscard]] JSValueConst object() const { return JS_MKPTR(JS_TAG_OBJECT, object_); }

  StoredCallback callback_;
  void* object_ = nullptr;
};

using ScriptImmediate = ScriptTask<node::Immediate>;

class ScriptTimer;
// By each number as text, which is how Node looks one up.
using TimersByNumber = std::unordered_map<std::string, ScriptTimer*>;

class ScriptTimer final : public ScriptTask<node::Timer> {
 public:
  using ScriptTask::ScriptTask;
  ~ScriptTimer() override { forget_number(); }

  // A timer can be cleared by the first number that it is turned into. One that is revived has another number.
  void remember_number(const std::shared_ptr<TimersByNumber>& numbered, bool until_fired) {
    if (numbering_) return;
    numbering_ = std::make_unique<Numbering>(std::to_string(id()), numbered, until_fired);
    numbered->emplace(numbering_->number, this);
  }

  void release() override {
    if (numbering_ && numbering_->until_fired && !is_active()) forget_number();
    ScriptTask::release();
  }

 private:
  struct Numbering {
    std::string number;
    std::shared_ptr<TimersByNumber> all;
    bool until_fired;
  };

  void forget_number() {
    if (numbering_) numbering_->all->erase(numbering_->number);
  }

  std::unique_ptr<Numbering> numbering_;
};

using TimeoutClass = NativeClass<ScriptTimer>;
using ImmediateClass = NativeClass<ScriptImmediate>;

node::Loop& loop_of(const Call& call) { return NodeHost::of(call).loop(); }
Value self_of(const Call& call) { return Value::retain(call.ctx, call.self); }
ScriptTimer& timer_of(const Call& call) { return TimeoutClass::expect(call.ctx, call.self); }
ScriptImmediate& immediate_of(const Call& call) { return ImmediateClass::expect(call.ctx, call.self); }

Value refuse_construction(Call& call) {
  JS_ThrowTypeError(call.ctx, "Illegal constructor");
  throw Thrown{};
}

void define_by_symbol(const Value& prototype, const char* symbol_name, Value method) {
  JSContext* ctx = prototype.context();
  const Value symbol = Realm::of(ctx).global()["Symbol"][symbol_name];
  if (symbol.is_undefined()) return;
  const JSAtom atom = JS_ValueToAtom(ctx, symbol.get());
  const int status = JS_DefinePropertyValue(ctx, prototype.get(), atom, method.release(), not_enumerable);
  JS_FreeAtom(ctx, atom);
  check(status);
}

template <Value (*body)(Call&)>
void define_getter(const Value& prototype, const char* name) {
  define_accessor(prototype, name, function<body>(Realm::of(prototype.context()), name), {});
}

void name_class(Realm& realm, const Value& prototype, const char* name) {
  const Value constructor = function<refuse_construction>(realm, name);
  link_constructor(constructor, prototype);
}

struct Timeouts {
  explicit Timeouts(Realm& realm);

  std::shared_ptr<TimersByNumber> numbered = std::make_shared<TimersByNumber>();
};

template <bool referenced>
Value reference_timer(Call& call) {
  if (ScriptTimer* timer = TimeoutClass::find(call.self)) loop_of(call).timers().set_referenced(*timer, referenced);
  return self_of(call);
}

Value refresh_timer(Call& call) {
  loop_of(call).timers().start(timer_of(call));
  return self_of(call);
}

Value close_timer(Call& call) {
  loop_of(call).timers().clear(timer_of(call));
  return self_of(call);
}

bool is_destroyed(const Call& call, const ScriptTimer& timer) {
  return !timer.is_active() && NodeHost::of(call).has(Switch::finished_timer_is_destroyed);
}

Value timer_has_ref(Call& call) { return Value::boolean(timer_of(call).is_referenced()); }
Value timer_is_destroyed(Call& call) { return Value::boolean(is_destroyed(call, timer_of(call))); }
Value timer_delay(Call& call) { return Value::number(timer_of(call).was_cleared() ? -1 : timer_of(call).delay()); }
Value timer_period(Call& call) {
  return timer_of(call).repeats() ? Value::number(timer_of(call).delay()) : Value::null();
}

Value timer_callback(Call& call) {
  return timer_of(call).was_cleared() ? Value::null() : Value::retain(call.ctx, timer_of(call).function());
}

[[noreturn]] void refuse_change(const Call& call, const char* change) {
  const Value name = call.realm().string(change);
  JS_Throw(call.ctx,
           call.realm().require("bindings/common/unsupported.ts").call_method("unsupported", {name.get()}).release());
  throw Thrown{};
}

// Old packages stop a timer by writing -1 to its delay or null to its callback.
Value stop_by_assignment(Call& call) {
  if (call.boolean(0) && call.number(0) != -1) refuse_change(call, "Changing a timer's delay or callback");
  return close_timer(call);
}

Value set_timer_period(Call& call) {
  const bool repeats = call.boolean(0);
  if (repeats && call.number(0) != timer_of(call).delay()) refuse_change(call, "Changing a timer's period");
  timer_of(call).set_repeats(repeats);
  return {};
}

Value timer_to_number(Call& call) {
  ScriptTimer& timer = timer_of(call);
  timer.remember_number(call.realm().state<Timeouts>().numbered,
                        NodeHost::of(call).has(Switch::fired_timer_loses_number));
  return Value::number(static_cast<double>(timer.id()));
}

Timeouts::Timeouts(Realm& realm) {
  const Value prototype = TimeoutClass::install(realm, "Timeout");
  name_class(realm, prototype, "Timeout");
  define<reference_timer<true>>(prototype, "ref", 0, not_enumerable);
  define<reference_timer<false>>(prototype, "unref", 0, not_enumerable);
  define<timer_has_ref>(prototype, "hasRef", 0, not_enumerable);
  define<refresh_timer>(prototype, "refresh", 0, not_enumerable);
  define<close_timer>(prototype, "close", 0, not_enumerable);
  define_getter<timer_is_destroyed>(prototype, "_destroyed");
  const Value stop = function<stop_by_assignment>(realm, "stop");
  define_accessor(prototype, "_idleTimeout", function<timer_delay>(realm, "_idleTimeout"), stop.copy());
  define_accessor(prototype, "_onTimeout", function<timer_callback>(realm, "_onTimeout"), stop.copy());
  define_accessor(prototype, "_repeat", function<timer_period>(realm, "_repeat"),
                  function<set_timer_period>(realm, "_repeat"));
  if (NodeHost::of(realm).has(Switch::timers_have_numbers)) {
    define_by_symbol(prototype, "toPrimitive", function<timer_to_number>(realm, "[Symbol.toPrimitive]"));
  }
  define_by_symbol(prototype, "dispose", prototype["close"]);
}

template <bool referenced>
Value reference_immediate(Call& call) {
  loop_of(call).check().set_referenced(immediate_of(call), referenced);
  return self_of(call);
}

Value immediate_has_ref(Call& call) { return Value::boolean(immediate_of(call).is_referenced()); }
Value immediate_is_destroyed(Call& call) { return Value::boolean(!immediate_of(call).is_active()); }

Value dispose_immediate(Call& call) {
  loop_of(call).check().clear(immediate_of(call));
  return {};
}

struct Immediates {
  explicit Immediates(Realm& realm) {
    const Value prototype = ImmediateClass::install(realm, "Immediate");
    name_class(realm, prototype, "Immediate");
    define<reference_immediate<true>>(prototype, "ref", 0, not_enumerable);
    define<reference_immediate<false>>(prototype, "unref", 0, not_enumerable);
    define<immediate_has_ref>(prototype, "hasRef", 0, not_enumerable);
    define_getter<immediate_is_destroyed>(prototype, "_destroyed");
    define_by_symbol(prototype, "dispose", function<dispose_immediate>(realm, "[Symbol.dispose]"));
  }
};

template <bool repeats>
Value set_timer(Call& call) {
  require_function(call, 0);
  Realm& realm = call.realm();
  realm.state<Timeouts>();
  const bool is_whole = JS_VALUE_GET_TAG(call[1]) == JS_TAG_INT;
  const double delay = is_whole ? JS_VALUE_GET_INT(call[1]) : (call.has(1) ? call.number(1) : 1);
  if (std::isnan(delay) || delay < 0 || delay > node::Timer::longest_delay) {
    realm.require("bindings/node/timer_warnings.ts").call_method("warnOfDelay", {Value::number(delay).get()});
  }
  StoredCallback callback(realm, call[0], call.from(2));
  if (repeats && NodeHost::of(call).has(Switch::interval_keeps_entered_store)) callback.keep_entered_context();
  Value object = TimeoutClass::create(call.ctx, std::move(callback), delay, repeats);
  ScriptTimer& timer = *TimeoutClass::find(object.get());
  timer.belong_to(object);
  loop_of(call).timers().start(timer);
  return object;
}

Value clear_timer(Call& call) {
  const TimersByNumber& numbered = *call.realm().state<Timeouts>().numbered;
  ScriptTimer* timer = TimeoutClass::find(call[0]);
  if (JS_IsNumber(call[0]) != 0 || JS_IsString(call[0]) != 0) {
    if (const auto found = numbered.find(call.string(0)); found != numbered.end()) timer = found->second;
  }
  if (timer != nullptr) loop_of(call).timers().clear(*timer);
  return {};
}

Value set_immediate(Call& call) {
  require_function(call, 0);
  Realm& realm = call.realm();
  realm.state<Immediates>();
  Value object = ImmediateClass::create(call.ctx, StoredCallback(realm, call[0], call.from(1)));
  ScriptImmediate& immediate = *ImmediateClass::find(object.get());
  immediate.belong_to(object);
  loop_of(call).check().queue(immediate);
  return object;
}

// Older releases take whatever they are given for an immediate: a timer never fires, and their count is one short.
void clear_as_immediate(Call& call) {
  call.realm().state<Timeouts>();
  if (ScriptTimer* timer = TimeoutClass::find(call[0])) {
    if (is_destroyed(call, *timer)) return;
    loop_of(call).check().miscount(timer->is_referenced());
    loop_of(call).timers().lose(*timer);
  } else if (!call.value(0)["_destroyed"].to_bool()) {
    loop_of(call).check().miscount(false);
    if (!call.value(0).is_object()) {
      JS_ThrowTypeError(call.ctx, "Cannot create property '_destroyed' on %s '%s'",
                        JS_IsString(call[0]) != 0 ? "string" : "number", call.string(0).c_str());
      throw Thrown{};
    }
    call.value(0).set("_destroyed", Value::boolean(true));
  }
}

Value clear_immediate(Call& call) {
  call.realm().state<Immediates>();
  if (ScriptImmediate* immediate = ImmediateClass::find(call[0])) {
    loop_of(call).check().clear(*immediate);
  } else if (call.boolean(0) && NodeHost::of(call).has(Switch::clear_immediate_trusts_argument)) {
    clear_as_immediate(call);
  }
  return {};
}

const NativeModule timers_module("native:timers", [](Realm& /*realm*/, const Value& exports) {
  define<set_timer<false>>(exports, "setTimeout", 2);
  define<set_timer<true>>(exports, "setInterval", 2);
  define<clear_timer>(exports, "clearTimeout", 1);
  define<clear_timer>(exports, "clearInterval", 1);
  define<set_immediate>(exports, "setImmediate", 1);
  define<clear_immediate>(exports, "clearImmediate", 1);
});

}  // namespace
}  // namespace phaseloop::js
