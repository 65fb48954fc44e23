// native:costs, and the wrappers that charge the engine's own built-ins by the size of their input.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"

namespace phaseloop::js {
namespace {

JSClassID typed_array_class(JSContext* ctx, JSTypedArrayEnum type) {
  std::array<JSValueConst, 3> no_length{JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED};
  return JS_GetClassID(Value::adopt(ctx, JS_NewTypedArray(ctx, no_length.size(), no_length.data(), type)).get());
}

// Sizes are taken from the engine, so that no getter or proxy of the script's sees them being taken.
struct Extent {
  double items = 0;
  double bytes = 0;
  bool is_typed = false;

  Extent(JSContext* ctx, JSValueConst value) {
    static const JSClassID array = JS_GetClassID(Value::array(ctx).get());
    static const JSClassID first_typed = typed_array_class(ctx, JS_TYPED_ARRAY_UINT8C);
    static const JSClassID last_typed = typed_array_class(ctx, JS_TYPED_ARRAY_FLOAT64);
    const JSClassID kind = JS_GetClassID(value);
    if (kind == array) items = Value::retain(ctx, value)["length"].to_number();
    if (kind < first_typed || kind > last_typed) return;

    std::size_t length = 0;
    std::size_t item_size = 1;
    const JSValue buffer = JS_GetTypedArrayBuffer(ctx, value, nullptr, &length, &item_size);
    // A detached array has no size.
    JS_FreeValue(ctx, JS_IsException(buffer) != 0 ? JS_GetException(ctx) : buffer);
    bytes = static_cast<double>(length);
    items = bytes / static_cast<double>(item_size);
    is_typed = true;
  }
};

double bytes_in(const Call& call, JSValueConst value) { return Extent(call.ctx, value).bytes; }

// The bytes of `this` from `start` to `end`, which count as they do for `slice`.
double bytes_between(const Call& call, JSValueConst start, JSValueConst end) {
  const Extent whole(call.ctx, call.self);
  const auto place = [&](JSValueConst given, double otherwise) {
    const double index = JS_IsNumber(given) != 0 ? Value::retain(call.ctx, given).to_number() : otherwise;
    return std::isnan(index) ? 0 : std::clamp(index < 0 ? index + whole.items : index, 0.0, whole.items);
  };
  return std::max(0.0, place(end, whole.items) - place(start, 0)) * whole.bytes / std::max(whole.items, 1.0);
}

// About as many as the text has keys and values.
double parts_of_json(std::string_view text) {
  double parts = 1;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (!in_string && (letter == ',' || letter == ':' || letter == '[' || letter == '{')) ++parts;
  }
  return parts;
}

void charge_json(const Call& call, JSValueConst json, Rate per_part, Rate per_byte) {
  const auto charge = [&](std::string_view text) {
    call.host().spend_on(per_part, parts_of_json(text));
    call.host().spend_on(per_byte, static_cast<double>(text.size()));
  };
  if (JS_IsString(json) != 0) {
    charge(Utf8(call.ctx, json).view());
  } else if (bytes_in(call, json) > 0) {
    charge(std::string_view(bytes_of(call.ctx, json)));
  }
}

Value pass_on(const Call& call, JSValueConst function) {
  const auto count = static_cast<int>(call.arguments.size());
  return Value::adopt(call.ctx, JS_Call(call.ctx, function, call.self, count, call.arguments.data()));
}

Value charged_parse(const Call& call, JSValueConst parse) {
  Value result = pass_on(call, parse);
  charge_json(call, call[0], Rate::json_parse_part, Rate::json_parse_byte);
  return result;
}

Value charged_stringify(const Call& call, JSValueConst stringify) {
  Value result = pass_on(call, stringify);
  charge_json(call, result.get(), Rate::json_stringify_part, Rate::json_stringify_byte);
  return result;
}

// V8 takes one pass over an array that is in order already. A few items that stay in place tell that case.
Value charged_sort(const Call& call, JSValueConst sort) {
  constexpr double fewest_sampled = 64;
  const Extent extent(call.ctx, call.self);
  std::array<Value, 8> samples;
  const auto sample = [&](JSValueConst array, std::size_t nth) {
    const double index = extent.items * (static_cast<double>(nth) + 0.5) / static_cast<double>(samples.size());
    return Value::retain(call.ctx, array).at(static_cast<std::uint32_t>(index));
  };
  bool was_in_order = extent.items >= fewest_sampled;
  for (std::size_t nth = 0; was_in_order && nth < samples.size(); ++nth) samples.at(nth) = sample(call.self, nth);
  Value sorted = pass_on(call, sort);
  for (std::size_t nth = 0; was_in_order && nth < samples.size(); ++nth) {
    was_in_order = JS_SameValue(call.ctx, samples.at(nth).get(), sample(sorted.get(), nth).get()) != 0;
  }
  const Rate by_itself = extent.is_typed ? Rate::sort_typed : Rate::sort_as_text;
  const auto passes = was_in_order ? 1 : std::bit_width(static_cast<std::uint64_t>(extent.items) / 2);
  call.host().spend_on(call.has(0) ? Rate::sort_by_function : by_itself, extent.items * passes);
  return sorted;
}

Value charged_join(const Call& call, JSValueConst join) {
  Value result = pass_on(call, join);
  call.host().spend_on(Rate::join, Extent(call.ctx, call.self).items);
  return result;
}

Value charged_split(const Call& call, JSValueConst split) {
  Value result = pass_on(call, split);
  call.host().spend_on(Rate::split, Extent(call.ctx, result.get()).items);
  return result;
}

Value charged_fill(const Call& call, JSValueConst fill) {
  Value result = pass_on(call, fill);
  call.host().spend_on(Rate::fill, bytes_between(call, call[1], call[2]));
  return result;
}

Value charged_set(const Call& call, JSValueConst set) {
  Value result = pass_on(call, set);
  call.host().spend_on(Rate::overwrite, bytes_in(call, call[0]));
  return result;
}

Value charged_slice(const Call& call, JSValueConst slice) {
  Value result = pass_on(call, slice);
  call.host().spend_on(Rate::copy, bytes_in(call, result.get()));
  return result;
}

template <Value (*charged)(const Call&, JSValueConst)>
JSValue charging(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int /*magic*/,
                 JSValue* original) noexcept {
  return guarded(ctx, [&] {
    return charged({.ctx = ctx, .self = self, .arguments = {argv, static_cast<std::size_t>(argc)}}, *original);
  });
}

// Work that the library does in JavaScript, and Node in C++.
struct LibraryWork {
  std::string_view name;
  Rate rate;
  double (*bytes)(const Call& call, JSValueConst result);
};

double bytes_given(const Call& call, JSValueConst /*result*/) { return bytes_in(call, call[0]); }
double bytes_made(const Call& call, JSValueConst result) { return bytes_in(call, result); }
double bytes_filled(const Call& call, JSValueConst /*result*/) { return bytes_between(call, call[1], call[2]); }
double bytes_searched(const Call& call, JSValueConst found) {
  return bytes_between(call, call[1],
                       JS_StrictEq(call.ctx, found, JS_NewInt32(call.ctx, -1)) != 0 ? JS_UNDEFINED : found);
}

constexpr auto library_work = std::to_array<LibraryWork>({
    {"copy", Rate::copy, bytes_made},
    {"fill", Rate::fill, bytes_filled},
    {"compare", Rate::compare, bytes_given},
    {"search", Rate::compare, bytes_searched},
    {"toLatin1", Rate::to_latin1, bytes_given},
    {"fromLatin1", Rate::from_latin1, bytes_made},
    {"toBase64", Rate::to_base64, bytes_given},
    {"fromBase64", Rate::from_base64, bytes_made},
    {"toHex", Rate::to_hex, bytes_given},
    {"fromHex", Rate::from_hex, bytes_made},
});

JSValue call_priced(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int index,
                    JSValue* original) noexcept {
  return guarded(ctx, [&] {
    const Call call{.ctx = ctx, .self = self, .arguments = {argv, static_cast<std::size_t>(argc)}};
    Value result = call.host().free_of_charge([&] { return pass_on(call, *original); });
    const LibraryWork& work = library_work.at(static_cast<std::size_t>(index));
    call.host().spend_on(Rate::native_call, 1);
    call.host().spend_on(work.rate, work.bytes(call, result.get()));
    return result;
  });
}

Value price_function(Call& call) {
  Value original = call.value(1);
  if (!call.host().has_rates()) return original;
  const auto* work = std::ranges::find(library_work, call.string(0), &LibraryWork::name);
  if (work == library_work.end()) throw std::invalid_argument("unknown kind of work");
  JSValue data = original.get();
  Value priced = Value::adopt(
      call.ctx, JS_NewCFunctionData(call.ctx, call_priced, static_cast<int>(original["length"].to_number()),
                                    static_cast<int>(work - library_work.begin()), 1, &data));
  priced.set("name", original["name"], JS_PROP_CONFIGURABLE);
  return priced;
}

Value charge_clones(Call& call) {
  call.host().spend_on(Rate::clone, call.number(0));
  return {};
}

const NativeModule costs_module("native:costs", [](Realm& /*realm*/, const Value& exports) {
  define<price_function>(exports, "priced");
  define<charge_clones>(exports, "chargeClones");
});

}  // namespace

void install_built_in_costs(Realm& realm) {
  if (!realm.host().has_rates()) return;
  const Value global = realm.global();
  const Value array = global["Array"]["prototype"];
  const Value typed_array = global["Uint8Array"]["__proto__"]["prototype"];
  wrap_method(global["JSON"], "parse", 2, charging<charged_parse>);
  wrap_method(global["JSON"], "stringify", 3, charging<charged_stringify>);
  for (const char* name : {"sort", "toSorted"}) {
    wrap_method(array, name, 1, charging<charged_sort>);
    wrap_method(typed_array, name, 1, charging<charged_sort>);
  }
  wrap_method(array, "join", 1, charging<charged_join>);
  wrap_method(global["String"]["prototype"], "split", 2, charging<charged_split>);
  wrap_method(typed_array, "fill", 1, charging<charged_fill>);
  wrap_method(typed_array, "set", 1, charging<charged_set>);
  wrap_method(typed_array, "slice", 2, charging<charged_slice>);
}

}  // namespace phaseloop::js
