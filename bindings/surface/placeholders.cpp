#include "bindings/surface/placeholders.hpp"

#include <array>
#include <string>

#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

using MemberKind = RecordedMember::Kind;

// A placeholder's function carries an index into this.
struct Placeholders {
  explicit Placeholders(Realm& /*realm*/) {}
  std::vector<RecordedMember> all;
};

RecordedMember placeholder_at(JSContext* ctx, int index) {
  return Realm::of(ctx).state<Placeholders>().all.at(static_cast<std::size_t>(index));
}

// Native frames, such as that of Object.assign, have no name and are passed over.
bool is_asked_by_our_module(JSContext* ctx) {
  constexpr int deepest = 3;
  for (int level = 0; level <= deepest; ++level) {
    const JSAtom atom = JS_GetScriptOrModuleName(ctx, level);
    if (atom == JS_ATOM_NULL) continue;
    const JSValue name = JS_AtomToString(ctx, atom);
    JS_FreeAtom(ctx, atom);
    const Utf8 file(ctx, Value::adopt(ctx, name).get());
    return file.view().starts_with("bindings/") || file.view().starts_with("npm:");
  }
  return false;
}

Value tell_of_use(JSContext* ctx, const char* use, const RecordedMember& member, JSValueConst self = JS_UNDEFINED,
                  JSValueConst value = JS_UNDEFINED) {
  Realm& realm = Realm::of(ctx);
  const Value described = Value::object(ctx);
  described.set("owner", realm.string(member.owner));
  described.set("name", realm.string(member.name));
  described.set("kind", realm.string(std::string(1, static_cast<char>(member.kind))));
  described.set("detail", realm.string(member.detail));
  return realm.require("bindings/surface/uses.ts").call_method(use, {described.get(), self, value});
}

JSValue call_placeholder(JSContext* ctx, JSValueConst /*self*/, int /*argc*/, JSValueConst* /*argv*/,
                         int index) noexcept {
  return guarded(ctx, [&] { return tell_of_use(ctx, "call", placeholder_at(ctx, index)); });
}

// Both getter and setter. Where the real host has an accessor, our own class may keep a field of that name.
JSValue access_placeholder(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int index) noexcept {
  return guarded(ctx, [&] {
    const RecordedMember member = placeholder_at(ctx, index);
    const Atom name(ctx, member.name);
    const Value receiver = Value::retain(ctx, self);
    if (!receiver.is_object()) return Value{};
    const bool changes = member.kind == MemberKind::changing_value || member.kind == MemberKind::changing_object;
    if (argc == 0) {
      if (auto field = own_value(receiver, name.get()); field && !field->is_undefined()) return *std::move(field);
      return changes && is_asked_by_our_module(ctx) ? Value{} : tell_of_use(ctx, "read", member, self);
    }
    if (!changes && member.kind != MemberKind::function && member.kind != MemberKind::object) {
      return tell_of_use(ctx, "write", member, self, *argv);
    }
    if (changes && !is_asked_by_our_module(ctx)) tell_of_use(ctx, "noteWrite", member);
    check(JS_DefinePropertyValue(ctx, self, name.get(), JS_DupValue(ctx, *argv), JS_PROP_C_W_E));
    return Value{};
  });
}

// Both getter and setter. Its data are the method and its name.
JSValue access_hidden_method(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int /*magic*/,
                             JSValue* data) noexcept {
  return guarded(ctx, [&] {
    if (argc == 0) return is_asked_by_our_module(ctx) ? Value::retain(ctx, data[0]) : Value{};
    Value::retain(ctx, self).set(Value::retain(ctx, data[1]).to_string().c_str(), Value::retain(ctx, *argv));
    return Value{};
  });
}

Value constant_value(JSContext* ctx, const std::string& json) {
  return json == "undefined" ? Value{} : Value::adopt(ctx, JS_ParseJSON(ctx, json.c_str(), json.size(), ""));
}

}  // namespace

Value prototype_of(const Value& object) {
  return Value::adopt(object.context(), JS_GetPrototype(object.context(), object.get()));
}

bool has_member(const Value& object, JSAtom name) {
  const int status = JS_HasProperty(object.context(), object.get(), name);
  check(status);
  return status != 0;
}

std::optional<Value> own_value(const Value& object, JSAtom name) {
  JSContext* ctx = object.context();
  JSPropertyDescriptor found{};
  const int status = JS_GetOwnProperty(ctx, &found, object.get(), name);
  check(status);
  if (status == 0) return std::nullopt;
  JS_FreeValue(ctx, found.getter);
  JS_FreeValue(ctx, found.setter);
  return Value::adopt(ctx, found.value);
}

void define_placeholder(const Value& object, const RecordedMember& member) {
  JSContext* ctx = object.context();
  const Atom name(ctx, member.name);
  // A copy of a module must have its exports, and making the copy must read nothing that notes a gap.
  const bool is_export = member.owner.starts_with("node:") && !member.owner.ends_with(".prototype");
  const bool is_copied = is_export && !member.name.starts_with('_') && member.kind != MemberKind::changing_value &&
                         member.kind != MemberKind::changing_object;
  const int flags = JS_PROP_CONFIGURABLE | (is_copied ? JS_PROP_ENUMERABLE : 0);
  const auto define_value = [&](Value value) {
    check(JS_DefinePropertyValue(ctx, object.get(), name.get(), value.release(), flags | JS_PROP_WRITABLE));
  };
  if (member.kind == MemberKind::constant) return define_value(constant_value(ctx, std::string(member.detail)));

  std::vector<RecordedMember>& all = Realm::of(ctx).state<Placeholders>().all;
  const auto index = static_cast<int>(all.size());
  all.push_back(member);
  if (member.kind == MemberKind::function && member.detail.empty()) {
    return define_value(Value::adopt(ctx, JS_NewCFunctionMagic(ctx, call_placeholder, std::string(member.name).c_str(),
                                                               0, JS_CFUNC_constructor_or_func_magic, index)));
  }
  const Value accessor =
      Value::adopt(ctx, JS_NewCFunctionMagic(ctx, access_placeholder, "", 0, JS_CFUNC_generic_magic, index));
  check(JS_DefinePropertyGetSet(ctx, object.get(), name.get(), accessor.copy().release(), accessor.copy().release(),
                                flags));
}

void hide_from_scripts(const Value& object, JSAtom name, const Value& method) {
  JSContext* ctx = object.context();
  const Value text = Value::adopt(ctx, JS_AtomToString(ctx, name));
  std::array<JSValueConst, 2> data{method.get(), text.get()};
  const Value accessor =
      Value::adopt(ctx, JS_NewCFunctionData(ctx, access_hidden_method, 0, 0, data.size(), data.data()));
  check(JS_DefinePropertyGetSet(ctx, object.get(), name, accessor.copy().release(), accessor.copy().release(),
                                JS_PROP_CONFIGURABLE));
}

}  // namespace phaseloop::js
