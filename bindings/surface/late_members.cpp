#include "bindings/surface/late_members.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <utility>

#include "bindings/engine/native.hpp"
#include "bindings/surface/placeholders.hpp"

namespace phaseloop::js {
namespace {

JSClassID late_link_class = 0;

// Each link points to one of these.
struct LateLists {
  explicit LateLists(Realm& /*realm*/) {}
  std::deque<MemberLists> all;
};

const MemberLists* lists_of_link(JSValueConst value) {
  return late_link_class == 0 ? nullptr : static_cast<const MemberLists*>(JS_GetOpaque(value, late_link_class));
}

const RecordedMember* find_in_lists(const MemberLists& lists, std::string_view name) {
  for (const std::span<const RecordedMember> list : lists) {
    const auto found = std::ranges::lower_bound(list, name, {}, &RecordedMember::name);
    if (found != list.end() && found->name == name && name != "^") return &*found;
  }
  return nullptr;
}

int find_late_member(JSContext* ctx, JSPropertyDescriptor* found, JSValueConst holder, JSAtom name) noexcept {
  bool is_defined = false;
  const JSValue status = guarded(ctx, [&] {
    const Value key = Value::adopt(ctx, JS_AtomToValue(ctx, name));
    if (JS_IsString(key.get()) == 0) return Value{};
    const RecordedMember* member = find_in_lists(*lists_of_link(holder), Utf8(ctx, key.get()).view());
    const Value link = Value::retain(ctx, holder);
    is_defined = member != nullptr && !has_member(prototype_of(link), name);
    if (is_defined) define_placeholder(link, *member);
    return Value{};
  });
  if (JS_IsException(status) != 0) return -1;
  return is_defined ? JS_GetOwnProperty(ctx, found, holder, name) : 0;
}

JSValue get_visible_prototype(JSContext* ctx, JSValueConst self, int argc, JSValueConst* argv, int /*magic*/,
                              JSValue* original) noexcept {
  return guarded(ctx, [&] {
    Value prototype = Value::adopt(ctx, JS_Call(ctx, *original, self, argc, argv));
    return lists_of_link(prototype.get()) == nullptr ? std::move(prototype) : prototype_of(prototype);
  });
}

}  // namespace

void add_members_late(const Value& prototype, MemberLists lists) {
  JSContext* ctx = prototype.context();
  Realm& realm = Realm::of(ctx);
  static JSClassExoticMethods exotic{.get_own_property = find_late_member};
  static const JSClassDef definition{.class_name = "Object", .exotic = &exotic};
  if (JS_IsRegisteredClass(realm.runtime(), JS_NewClassID(&late_link_class)) == 0) {
    check(JS_NewClass(realm.runtime(), late_link_class, &definition));
  }
  const Value link = Value::adopt(ctx, JS_NewObjectProtoClass(ctx, prototype_of(prototype).get(), late_link_class));
  JS_SetOpaque(link.get(), &realm.state<LateLists>().all.emplace_back(std::move(lists)));
  check(JS_SetPrototype(ctx, prototype.get(), link.get()));
}

void settle_late_members(const Value& prototype) {
  const Value link = prototype_of(prototype);
  const MemberLists* lists = lists_of_link(link.get());
  if (lists == nullptr || JS_IsExtensible(prototype.context(), prototype.get()) <= 0) return;
  check(JS_SetPrototype(prototype.context(), prototype.get(), prototype_of(link).get()));
  for (const RecordedMember& member : std::views::join(*lists)) {
    if (member.name == "^" || has_member(prototype, Atom(prototype.context(), member.name).get())) continue;
    define_placeholder(prototype, member);
  }
}

void hide_late_members(Realm& realm) {
  wrap_method(realm.global()["Object"], "getPrototypeOf", 1, get_visible_prototype);
  wrap_method(realm.global()["Reflect"], "getPrototypeOf", 1, get_visible_prototype);
}

}  // namespace phaseloop::js
