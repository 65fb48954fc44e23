#include "bindings/surface/conform.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <unordered_map>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/surface/late_members.hpp"
#include "bindings/surface/placeholders.hpp"

namespace phaseloop::js {
namespace {

struct Conformed {
  explicit Conformed(Realm& /*realm*/) {}

  struct Entry {
    Value object;
    std::string owner;
  };
  std::unordered_map<void*, Entry> by_address;
  // Whether a browser's global object has all its placeholders as its own.
  bool owns_all_globals = false;
};

const HostProfile& host_of(const Value& object) { return Realm::of(object.context()).host().request().host; }

std::string_view owner_of(const Value& object) {
  const auto& all = Realm::of(object.context()).state<Conformed>().by_address;
  const auto found = all.find(JS_VALUE_GET_PTR(object.get()));
  return found == all.end() ? std::string_view() : found->second.owner;
}

bool record_owner(const Value& object, std::string_view owner) {
  auto& all = Realm::of(object.context()).state<Conformed>().by_address;
  return all.try_emplace(JS_VALUE_GET_PTR(object.get()), object.copy(), std::string(owner)).second;
}

bool inherits_from(const Value& object, std::string_view owner) {
  for (Value link = prototype_of(object); link.is_object(); link = prototype_of(link)) {
    if (owner_of(link) == owner) return true;
  }
  return false;
}

void conform_value(const RecordedMember& member, const Value& value) {
  const bool is_fixed = member.kind == RecordedMember::Kind::function || member.kind == RecordedMember::Kind::object;
  if (is_fixed && !member.detail.empty()) conform(value, member.detail);
}

// Our class may have other ancestors than the real one has, so it takes what they would have given it.
MemberLists members_for(const Value& object, std::string_view owner) {
  MemberLists lists;
  while (!owner.empty() && !inherits_from(object, owner)) {
    const std::span members = lists.emplace_back(recorded_members(host_of(object), owner));
    const auto parent = std::ranges::lower_bound(members, "^", {}, &RecordedMember::name);
    owner = parent != members.end() && parent->name == "^" ? parent->detail : "";
  }
  return lists;
}

void add_members(const Value& object, const MemberLists& lists) {
  for (const RecordedMember& member : std::views::join(lists)) {
    if (member.name == "^") continue;
    const Atom name(object.context(), member.name);
    if (!has_member(object, name.get())) {
      define_placeholder(object, member);
    } else if (!member.detail.empty()) {
      if (const auto value = own_value(object, name.get())) conform_value(member, *value);
    }
  }
}

// A prototype keeps all, since what it has in one release may be on each instance in another.
void remove_members(const Value& object, std::string_view owner) {
  if (owner.ends_with(".prototype")) return;
  const bool is_module = owner.starts_with("node:") && !owner.contains('.');
  for (const RecordedMember& member : members_elsewhere(host_of(object), owner)) {
    if (!is_module && member.kind != RecordedMember::Kind::function) continue;
    const Atom name(object.context(), member.name);
    const auto value = own_value(object, name.get());
    if (!value || find_member(host_of(object), owner, member.name)) continue;
    if (is_module) {
      check(JS_DeleteProperty(object.context(), object.get(), name.get(), 0));
    } else if (value->is_object()) {
      hide_from_scripts(object, name.get(), *value);
    }
  }
}

enum class Timing : std::uint8_t { now, late };

// False if the object has been seen before.
bool conform_alone(const Value& object, std::string_view owner, Timing timing) {
  if (!object.is_object() || !Realm::of(object.context()).has_host() || inherits_from(object, owner)) return false;
  // What a class is called here may be unknown to an older host, which has it under another owner.
  if (recorded_members(host_of(object), owner).empty()) return true;
  if (!record_owner(object, owner)) return false;
  if (JS_IsExtensible(object.context(), object.get()) <= 0) return true;
  if (timing == Timing::late) {
    add_members_late(object, members_for(object, owner));
  } else {
    add_members(object, members_for(object, owner));
  }
  remove_members(object, owner);
  return true;
}

JSClassID lacked_globals_class = 0;

// A browser has over a thousand globals that we lack, so an object among the prototypes of the global one makes each
// when it is first asked for.
int find_lacked_global(JSContext* ctx, JSPropertyDescriptor* found, JSValueConst holder, JSAtom name) noexcept {
  Realm& realm = Realm::of(ctx);
  bool is_defined = false;
  const JSValue status = guarded(ctx, [&] {
    const Value key = Value::adopt(ctx, JS_AtomToValue(ctx, name));
    if (JS_IsString(key.get()) == 0 || realm.state<Conformed>().owns_all_globals) return Value{};
    const Value lacked = Value::retain(ctx, holder);
    const auto member = find_member(host_of(lacked), owner_of(realm.global()), key.to_string());
    is_defined = member && member->name != "^" && member->owner != "EventTarget.prototype";
    if (is_defined) define_placeholder(lacked, *member);
    return Value{};
  });
  if (JS_IsException(status) != 0) return -1;
  return is_defined ? JS_GetOwnProperty(ctx, found, holder, name) : 0;
}

void own_all_globals(Realm& realm) {
  if (std::exchange(realm.state<Conformed>().owns_all_globals, true)) return;
  const Value global = realm.global();
  for (std::string_view owner = owner_of(global); !owner.empty() && owner != "EventTarget.prototype";) {
    for (const RecordedMember& member : recorded_members(host_of(global), std::exchange(owner, {}))) {
      if (member.name == "^") {
        owner = member.detail;
      } else if (!own_value(global, Atom(realm.context(), member.name).get())) {
        define_placeholder(global, member);
      }
    }
  }
}

// For a built-in that looks at own properties alone, which are its receiver's or its first argument's.
JSValue look_at_own_properties(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int /*magic*/,
                               JSValue* original) noexcept {
  return guarded(ctx, [&] {
    Realm& realm = Realm::of(ctx);
    for (const JSValueConst each : {self, *argv}) {
      const Value object = Value::retain(ctx, each);
      if (!object.is_object() || owner_of(object).empty()) continue;
      if (JS_SameValue(ctx, each, realm.global().get()) != 0) {
        own_all_globals(realm);
      } else {
        settle_late_members(object);
      }
    }
    return Value::adopt(ctx, JS_Call(ctx, *original, self, argc, argv));
  });
}

Value conform_object(Call& call) {
  conform(call.value(0), call.string(1));
  return call.value(0);
}

Value conform_lazy_member(Call& call) {
  conform_member(call.value(0), call.string(1), call.value(2));
  return {};
}

Value find_owner_of(Call& call) {
  return call.value(0).is_object() ? call.realm().string(owner_of(call.value(0))) : Value{};
}

Value find_detail(Call& call) {
  const auto member = find_own_member(call.host().request().host, call.string(0), call.string(1));
  return member ? call.realm().string(member->detail) : Value{};
}

const NativeModule surface_module("native:surface", [](Realm& /*realm*/, const Value& exports) {
  define<conform_object>(exports, "conform");
  define<conform_lazy_member>(exports, "conformMember");
  define<find_owner_of>(exports, "ownerOf");
  define<find_detail>(exports, "detailOf");
});

}  // namespace

void conform(const Value& object, std::string_view owner) {
  if (!conform_alone(object, owner, Timing::now) || JS_IsFunction(object.context(), object.get()) == 0) return;
  conform_alone(object["prototype"], std::string(owner) + ".prototype",
                host_of(object).node ? Timing::now : Timing::late);
}

void conform_member(const Value& object, std::string_view name, const Value& value) {
  const std::string_view owner = owner_of(object);
  if (owner.empty() || !value.is_object()) return;
  if (const auto member = find_member(host_of(object), owner, name)) conform_value(*member, value);
}

void conform_node_globals(Realm& realm) {
  const Value global = realm.global();
  record_owner(global, "globalThis");
  // Worked out once in a process, not in each run.
  static std::map<std::string, std::vector<RecordedMember>> lacked_by_host;
  const auto [lacked, is_new] = lacked_by_host.try_emplace(host_of(global).name);
  if (is_new) {
    lacked->second.assign_range(recorded_members(host_of(global), "globalThis"));
    std::erase_if(lacked->second, [&](const RecordedMember& member) {
      return member.name == "^" || has_member(global, Atom(realm.context(), member.name).get());
    });
  }
  for (const RecordedMember& member : lacked->second) define_placeholder(global, member);
}

void conform_web_globals(Realm& realm, bool in_worker) {
  JSContext* ctx = realm.context();
  const Value global = realm.global();
  record_owner(global, in_worker ? "worker" : "globalThis");

  static JSClassExoticMethods exotic{.get_own_property = find_lacked_global};
  static const JSClassDef definition{.class_name = "Object", .exotic = &exotic};
  check(JS_NewClass(realm.runtime(), JS_NewClassID(&lacked_globals_class), &definition));
  const Value object_prototype = prototype_of(global);
  const Value lacked = Value::adopt(ctx, JS_NewObjectProtoClass(ctx, object_prototype.get(), lacked_globals_class));
  check(JS_SetPrototype(ctx, global.get(), lacked.get()));

  hide_late_members(realm);
  wrap_method(object_prototype, "hasOwnProperty", 1, look_at_own_properties);
  wrap_method(global["Object"], "hasOwn", 2, look_at_own_properties);
  wrap_method(global["Object"], "getOwnPropertyDescriptor", 2, look_at_own_properties);
  wrap_method(global["Object"], "getOwnPropertyNames", 1, look_at_own_properties);
}

}  // namespace phaseloop::js
