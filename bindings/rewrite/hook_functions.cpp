#include "bindings/rewrite/hook_functions.hpp"

#include <cstdint>

#include "bindings/engine/native.hpp"
#include "bindings/rewrite/catch_hooks.hpp"

namespace phaseloop::js {
namespace {

JSValue reword_caught(JSContext* ctx, JSValueConst /*self*/, int /*argc*/, JSValueConst* argv, int /*magic*/,
                      JSValue* /*data*/) noexcept {
  Realm::of(ctx).reword(*argv);
  return JS_DupValue(ctx, *argv);
}

Value hooked_if_source(Value argument) {
  if (JS_IsString(argument.get()) == 0) return argument;
  const std::string source = argument.to_string();
  const std::vector<CatchHook> hooks = find_catch_hooks(source);
  if (hooks.empty()) return argument;
  return Value::string(argument.context(), with_catch_hooks(source, hooks));
}

Value hook_sources(Call& call) {
  Value sources = Value::array(call.ctx);
  for (std::uint32_t index = 0; index < call.arguments.size(); ++index) {
    sources.set_at(index, hooked_if_source(call.value(index)));
  }
  return sources;
}

}  // namespace

void install_hook_functions(const Realm& realm) {
  constexpr int fixed = 0;
  JSContext* ctx = realm.context();
  const Value global = realm.global();
  // The engine calls a function with data without checking its stack, so a clause that catches an overflow still runs.
  global.set(catch_hook_name, Value::adopt(ctx, JS_NewCFunctionData(ctx, reword_caught, 1, 0, 0, nullptr)), fixed);
  define<hook_sources>(global, source_hook_name, 0, fixed);
}

}  // namespace phaseloop::js
