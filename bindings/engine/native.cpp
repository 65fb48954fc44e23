#include "bindings/engine/native.hpp"

namespace phaseloop::js {

void define_accessor(const Value& owner, const char* name, Value getter, Value setter, int flags) {
  JSContext* ctx = owner.context();
  const JSAtom atom = JS_NewAtom(ctx, name);
  const int status = JS_DefinePropertyGetSet(ctx, owner.get(), atom, getter.release(), setter.release(), flags);
  JS_FreeAtom(ctx, atom);
  check(status);
}

void wrap_method(const Value& owner, const char* name, int length, JSCFunctionData* wrapper) {
  JSContext* ctx = owner.context();
  const Value original = owner[name];
  JSValue data = original.get();
  Value method = Value::adopt(ctx, JS_NewCFunctionData(ctx, wrapper, length, 0, 1, &data));
  method.set("name", Value::string(ctx, name), JS_PROP_CONFIGURABLE);
  owner.set(name, std::move(method), not_enumerable);
}

}  // namespace phaseloop::js
