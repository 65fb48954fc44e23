#include "bindings/engine/lazy.hpp"

#include <array>
#include <vector>

#include "bindings/engine/native.hpp"
#include "bindings/surface/conform.hpp"

namespace phaseloop::js {
namespace {

struct LazyProperties {
  explicit LazyProperties(Realm& /*realm*/) {}
  std::vector<const LazyProperty*> all;
};

// Both getter and setter. Either makes the property a plain one.
JSValue settle_lazy_property(JSContext* ctx, JSValueConst /*self*/, int argc, JSValueConst* argv, int index,
                             JSValue* owner) noexcept {
  return guarded(ctx, [&] {
    Realm& realm = Realm::of(ctx);
    const LazyProperty& property = *realm.state<LazyProperties>().all.at(static_cast<std::size_t>(index));
    Value value = argc > 0 ? Value::retain(ctx, *argv)
                           : realm.require(property.module)[property.exported ? property.exported : property.name];
    Value::retain(ctx, *owner).set(property.name, value.copy(), not_enumerable);
    if (argc == 0) conform_member(Value::retain(ctx, *owner), property.name, value);
    return value;
  });
}

JSClassID extensible_class = 0;

// QuickJS asks this only for a property that the object does not have in the ordinary way.
int find_after_extending(JSContext* ctx, JSPropertyDescriptor* found, JSValueConst object, JSAtom name) noexcept {
  if (JS_GetOpaque(object, extensible_class) == nullptr) return 0;
  const JSValue status = guarded(ctx, [&] {
    extend_now(Value::retain(ctx, object));
    return Value{};
  });
  return JS_IsException(status) != 0 ? -1 : JS_GetOwnProperty(ctx, found, object, name);
}

}  // namespace

void define_lazily(const Value& owner, const LazyProperty& property) {
  JSContext* ctx = owner.context();
  std::vector<const LazyProperty*>& all = Realm::of(ctx).state<LazyProperties>().all;
  std::array<JSValueConst, 1> data{owner.get()};
  Value accessor = Value::adopt(
      ctx, JS_NewCFunctionData(ctx, settle_lazy_property, 0, static_cast<int>(all.size()), data.size(), data.data()));
  all.push_back(&property);
  define_accessor(owner, property.name, accessor.copy(), accessor.copy());
}

Value new_extensible_object(Realm& realm, Extend extend) {
  static JSClassExoticMethods exotic{.get_own_property = find_after_extending};
  static const JSClassDef definition{.class_name = "Object", .exotic = &exotic};
  JS_NewClassID(&extensible_class);
  if (JS_IsRegisteredClass(realm.runtime(), extensible_class) == 0) {
    check(JS_NewClass(realm.runtime(), extensible_class, &definition));
  }
  const Value prototype = Value::object(realm.context());
  Value object =
      Value::adopt(realm.context(), JS_NewObjectProtoClass(realm.context(), prototype.get(), extensible_class));
  JS_SetOpaque(object.get(), reinterpret_cast<void*>(extend));
  return object;
}

bool is_extended(const Value& object) { return JS_GetOpaque(object.get(), extensible_class) == nullptr; }

void extend_now(const Value& object) {
  const auto extend = reinterpret_cast<Extend>(JS_GetOpaque(object.get(), extensible_class));
  if (extend == nullptr) return;
  JS_SetOpaque(object.get(), nullptr);
  extend(Realm::of(object.context()), object);
}

}  // namespace phaseloop::js
