#include "bindings/engine/native.hpp"

namespace phaseloop::js {

void define_accessor(const Value& owner, const char* name, Value getter, Value setter, int flags) {
  JSContext* ctx = owner.context();
  const JSAtom atom = JS_NewAtom(ctx, name);
  const int status = JS_DefinePropertyGetSet(ctx, owner.get(), atom, getter.release(), setter.release(), flags);
  JS_FreeAtom(ctx, atom);
  check(status);
}

}  // namespace phaseloop::js
