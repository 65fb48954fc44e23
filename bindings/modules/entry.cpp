#include "bindings/modules/entry.hpp"

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

Value require_builtin(Call& call) {
  const std::string name = call.string(0);
  return call.realm().require("bindings/node/lib/" + name.substr(name.starts_with("node:") ? 5 : 0) + ".ts");
}

}  // namespace

void run_entry(Realm& realm) {
  const Script& script = realm.host().request().script;
  const std::string wrapped = "(function (require, __filename, __dirname) {" + script.source + "\n})";
  Value::adopt(realm.context(),
               JS_Eval(realm.context(), wrapped.c_str(), wrapped.size(), script.path.c_str(), JS_EVAL_TYPE_GLOBAL))
      .call({function<require_builtin>(realm, "require").get(), realm.string(script.path).get(),
             realm.string(script.path.substr(0, script.path.rfind('/'))).get()});
}

std::string describe_uncaught(Realm& /*realm*/, const Value& error) {
  return error.to_string() + "\n" + (error.is_object() ? error["stack"].to_string() : "");
}

}  // namespace phaseloop::js
