// native:linker
#include "bindings/modules/linker.hpp"

#include <string>
#include <unordered_map>

#include "bindings/engine/native.hpp"
#include "bindings/rewrite/compiler.hpp"

namespace phaseloop::js {
namespace {

constexpr std::string_view graph_module = "bindings/modules/graph.ts";

// The ES modules that the engine has, by name.
class LinkedModules {
 public:
  explicit LinkedModules(Realm& realm) : realm_(realm) {}

  const Value& get(const std::string& name) {
    if (const auto found = modules_.find(name); found != modules_.end()) return found->second;
    const Value graph = realm_.require(graph_module);
    const Value js_name = realm_.string(name);
    auto& compiler = realm_.state<Compiler>();
    const std::string source = graph.call_method("sourceNamed", {js_name.get()}).to_string();
    const Value& module = modules_[name] = compiler.load(compiler.compile(source, name, SourceKind::module));
    const Value meta = Value::adopt(realm_.context(), JS_GetImportMeta(realm_.context(), definition_of(module)));
    graph.call_method("fillMeta", {js_name.get(), meta.get()});
    return module;
  }

  static JSModuleDef* definition_of(const Value& module) {
    return static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()));
  }

 private:
  Realm& realm_;
  std::unordered_map<std::string, Value> modules_;
};

char* name_link_target(JSContext* ctx, const char* importer, const char* specifier, void* /*opaque*/) noexcept {
  char* name = nullptr;
  guarded(ctx, [&] {
    Realm& realm = Realm::of(ctx);
    const Value target = realm.require(graph_module)
                             .call_method("linkTarget", {realm.string(specifier).get(), realm.string(importer).get()});
    name = js_strdup(ctx, target.to_string().c_str());
    return Value{};
  });
  return name;
}

JSModuleDef* load_link_target(JSContext* ctx, const char* name, void* /*opaque*/) noexcept {
  JSModuleDef* module = nullptr;
  guarded(ctx, [&] {
    module = LinkedModules::definition_of(Realm::of(ctx).state<LinkedModules>().get(name));
    return Value{};
  });
  return module;
}

Value evaluate_module(Call& call) {
  Value module = call.realm().state<LinkedModules>().get(call.string(0)).copy();
  check(JS_ResolveModule(call.ctx, module.get()));
  return Value::adopt(call.ctx, JS_EvalFunction(call.ctx, module.release()));
}

Value namespace_of(Call& call) {
  const Value& module = call.realm().state<LinkedModules>().get(call.string(0));
  return Value::adopt(call.ctx, JS_GetModuleNamespace(call.ctx, LinkedModules::definition_of(module)));
}

Value forget_rejection(Call& call) {
  call.realm().rejections().forget(call[0]);
  return {};
}

const NativeModule linker_module("native:linker", [](Realm& /*realm*/, const Value& exports) {
  define<evaluate_module>(exports, "evaluateModule");
  define<namespace_of>(exports, "namespaceOf");
  define<forget_rejection>(exports, "forgetRejection");
});

}  // namespace

void install_linker(const Realm& realm) {
  JS_SetModuleLoaderFunc(realm.runtime(), name_link_target, load_link_target, nullptr);
}

}  // namespace phaseloop::js
