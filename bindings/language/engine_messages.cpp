// V8's wording and `stack` for the errors that the engine throws by itself.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"
#include "bindings/releases/table.hpp"

namespace phaseloop::js {
namespace {

constexpr std::string_view wording_gap = "%s";

// Each text has at most one gap, which stands for the same in all three.
struct Wording {
  std::string_view engines;
  std::string_view current;
  std::string_view legacy;
  // Whether wording.ts can do better by looking at the source.
  bool depends_on_source = false;
  // The switch under which `legacy` applies.
  std::string_view legacy_while = "legacyErrorWording";
};

// The first that fits is taken.
constexpr auto wordings = std::to_array<Wording>({
    {"cannot read property '%s' of undefined", "Cannot read properties of undefined (reading '%s')",
     "Cannot read property '%s' of undefined"},
    {"cannot read property '%s' of null", "Cannot read properties of null (reading '%s')",
     "Cannot read property '%s' of null"},
    {"cannot set property '%s' of undefined", "Cannot set properties of undefined (setting '%s')",
     "Cannot set property '%s' of undefined"},
    {"cannot set property '%s' of null", "Cannot set properties of null (setting '%s')",
     "Cannot set property '%s' of null"},
    {"cannot read property of %s", "Cannot read properties of %s", {}, true},
    {"'%s' is not defined", "%s is not defined"},
    {"this is not initialized",
     "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"},
    {"%s is not initialized", "Cannot access '%s' before initialization", "%s is not defined", false,
     "oldestErrorWording"},
    {"'%s' is read-only", "Cannot assign to read only property '%s' of object '#<Object>'", {}, true},
    {"not a function", "(intermediate value) is not a function", {}, true},
    {"not a constructor", "(intermediate value) is not a constructor", {}, true},
    {"value is not iterable", "(intermediate value) is not iterable", {}, true},
    {"cannot convert to object", "Cannot convert undefined or null to object", {}, true},
    {"class constructors must be invoked with 'new'", "Class constructor cannot be invoked without 'new'", {}, true},
    {"object is not extensible", "Cannot add property, object is not extensible", {}, true},
    {"cannot convert symbol to string", "Cannot convert a Symbol value to a string"},
    {"cannot convert symbol to number", "Cannot convert a Symbol value to a number"},
    {"cannot convert bigint to number", "Cannot mix BigInt and other types, use explicit conversions"},
    {"toPrimitive", "Cannot convert object to primitive value"},
    {"circular reference", "Converting circular structure to JSON"},
    {"empty array", "Reduce of empty array with no initial value"},
    {"invalid 'instanceof' right operand", "Right-hand side of 'instanceof' is not callable"},
    {"cannot invoke a running generator", "Generator is already running"},
    {"promise self resolution", "Chaining cycle detected for promise #<Promise>"},
    {"invalid array length", "Invalid array length"},
    {"invalid repeat count", "Invalid count value"},
    {"Date value is NaN", "Invalid time value"},
    {"stack overflow", "Maximum call stack size exceeded"},
});

// What `message` has in the gap of `form`, if it is of that form.
std::optional<std::string_view> text_in_gap(std::string_view form, std::string_view message) {
  const std::size_t gap = form.find(wording_gap);
  if (gap == std::string_view::npos) return form == message ? std::optional(std::string_view()) : std::nullopt;
  const std::string_view tail = form.substr(gap + wording_gap.size());
  if (!message.starts_with(form.substr(0, gap)) || !message.substr(gap).ends_with(tail)) return std::nullopt;
  return message.substr(gap, message.size() - gap - tail.size());
}

struct Reworded {
  std::string message;
  bool depends_on_source;
};

std::optional<Reworded> look_up_wording(const HostProfile& host, std::string_view message) {
  for (const Wording& wording : wordings) {
    const auto filling = text_in_gap(wording.engines, message);
    if (!filling) continue;
    const bool is_legacy = !wording.legacy.empty() &&
                           host.has(std::ranges::find(all_switches(), wording.legacy_while, &SwitchRow::name)->which);
    std::string text(is_legacy ? wording.legacy : wording.current);
    if (text.contains(wording_gap)) text.replace(text.find(wording_gap), wording_gap.size(), *filling);
    return Reworded{.message = std::move(text), .depends_on_source = wording.depends_on_source};
  }
  return std::nullopt;
}

// An own data property that is a string, or an empty string if there is no property. Runs no getter.
std::optional<Value> own_text(const Value& error, const char* name) {
  JSContext* ctx = error.context();
  JSPropertyDescriptor property{};
  const JSAtom atom = JS_NewAtom(ctx, name);
  const int found = JS_GetOwnProperty(ctx, &property, error.get(), atom);
  JS_FreeAtom(ctx, atom);
  check(found);
  if (found == 0) return Value::string(ctx, "");
  JS_FreeValue(ctx, property.getter);
  JS_FreeValue(ctx, property.setter);
  Value value = Value::adopt(ctx, property.value);
  if (JS_IsString(value.get()) == 0) return std::nullopt;
  return value;
}

// Only the engine leaves a bare backtrace in `stack`: our constructors put an accessor there, and so does this.
void reword_engine_error(Realm& realm, const Value& error) {
  const std::optional<Value> backtrace = own_text(error, "stack");
  if (!backtrace) return;
  const Utf8 frames(realm.context(), backtrace->get());
  const bool has_frames = frames.view().starts_with("    at ") && frames.view().ends_with('\n');
  if (!has_frames && !frames.view().empty()) return;
  const std::optional<Value> message = own_text(error, "message");
  const auto reworded = message ? look_up_wording(realm.host().request().host, message->to_string()) : std::nullopt;
  // A job can throw with no frame on the stack, but a script can also empty a `stack`.
  if (!has_frames && !reworded) return;

  attach_stack(error, *backtrace, JS_UNDEFINED);
  if (!reworded) return;
  // This much calls nothing, so it succeeds even when the stack is full.
  const Value general = realm.string(reworded->message);
  error.set("message", general.copy(), not_enumerable);
  if (!reworded->depends_on_source) return;
  const Value wording = realm.require("bindings/language/wording.ts");
  error.set("message", wording.call_method("rewordFromSource", {general.get(), backtrace->get()}), not_enumerable);
}

}  // namespace

void install_engine_messages(Realm& realm) { realm.reword_errors_with(reword_engine_error); }

}  // namespace phaseloop::js
