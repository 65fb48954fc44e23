// Realm's loading of the built-in modules: embedded bytecode, and natives that register themselves.
#include <algorithm>

#include "bindings/engine/embedded.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

const EmbeddedModule* find_embedded(std::string_view id) {
  const auto modules = embedded_modules();
  const auto found = std::ranges::lower_bound(modules, id, {}, &EmbeddedModule::id);
  return found != modules.end() && found->id == id ? &*found : nullptr;
}

// Our modules get it as an argument, since a script may replace the global one, as zone.js does.
struct OwnPromise {
  explicit OwnPromise(Realm& realm) : constructor(realm.global()["Promise"]) {}
  Value constructor;
};

Value require_embedded(Call& call) { return call.realm().require(call.string(0)); }

}  // namespace

const NativeModule* NativeModule::newest_ = nullptr;

const NativeModule* NativeModule::find(std::string_view id) {
  const NativeModule* module = newest_;
  while (module != nullptr && module->id != id) module = module->older_;
  return module;
}

bool Realm::can_require(std::string_view id) {
  return find_embedded(id) != nullptr || NativeModule::find(id) != nullptr;
}

Value Realm::require(std::string_view id) {
  if (const auto loaded = modules_.find(id); loaded != modules_.end()) return loaded->second["exports"];

  const Value& promise = state<OwnPromise>().constructor;
  const NativeModule* native_module = NativeModule::find(id);
  const EmbeddedModule* embedded = find_embedded(id);
  if (native_module == nullptr && embedded == nullptr) {
    JS_ThrowReferenceError(context(), "phaseloop has no built-in module %s", std::string(id).c_str());
    throw Thrown{};
  }
  const Value exports = Value::object(context());
  const Value module = Value::object(context());
  module.set("exports", exports.copy());
  const std::string_view lasting_id = embedded != nullptr ? embedded->id : native_module->id;
  modules_.emplace(lasting_id, module.copy());
  try {
    if (embedded == nullptr) {
      native_module->fill(*this, exports);
    } else {
      if (has_host()) host().note_module_load(id);
      if (require_function_.is_undefined()) require_function_ = function<require_embedded>(*this, "require");
      Value script = Value::adopt(context(), JS_ReadObject(context(), embedded->bytecode.data(),
                                                           embedded->bytecode.size(), JS_READ_OBJ_BYTECODE));
      Value::adopt(context(), JS_EvalFunction(context(), script.release()))
          .call({exports.get(), require_function_.get(), module.get(), promise.get()}, exports.get());
    }
  } catch (const Thrown&) {
    modules_.erase(lasting_id);
    throw;
  }
  return module["exports"];
}

}  // namespace phaseloop::js
