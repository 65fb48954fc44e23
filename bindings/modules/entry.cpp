#include "bindings/modules/entry.hpp"

#include <array>
#include <cstddef>

#include "bindings/flaky/test_file.hpp"
#include "bindings/modules/pasted_file.hpp"
#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

constexpr int unsettled_await_exit_code = 13;

Value set_entry_pending(Call& call) {
  NodeHost::of(call).set_default_exit_code(call.boolean(0) ? unsettled_await_exit_code : 0);
  return {};
}

Value throw_as_rejection(Call& call) {
  NodeHost::of(call).mark_as_rejection(call.value(0));
  return Value::adopt(call.ctx, JS_Throw(call.ctx, call.value(0).release()));
}

Value wait_for_poll(Call& call) {
  NodeHost::of(call).loop().submit(
      "read the entry module", [] {},
      [callback = StoredCallback(call.realm(), call[0])]() mutable { return callback.call(); });
  return {};
}

const NativeModule entry_module("native:entry", [](Realm& /*realm*/, const Value& exports) {
  define<set_entry_pending>(exports, "setEntryPending");
  define<throw_as_rejection>(exports, "throwAsRejection");
  define<wait_for_poll>(exports, "waitForPoll");
});

}  // namespace

void run_entry(Realm& realm) {
  static constexpr std::array input_types{"", "commonjs", "module"};
  const Script& script = realm.host().request().script;
  if (looks_like_tests(script.source)) {
    realm.require("bindings/flaky/setup.ts")
        .call_method("prepareForTests", {realm.string(script.source).get(), realm.string(script.path).get()});
  }
  for (const std::string& specifier : script.preloads) {
    realm.require("bindings/modules/preload.ts").call_method("preload", {realm.string(specifier).get()});
  }
  const std::string copy = script.pasted ? realm.state<PastedFile>().elsewhere() : "";
  realm.require("bindings/modules/main.ts")
      .call_method("runMain", {realm.string(script.source).get(), realm.string(script.path).get(),
                               realm.string(input_types.at(static_cast<std::size_t>(script.input_type))).get(),
                               realm.string(copy).get()});
}

std::string describe_uncaught(Realm& realm, const Value& error) {
  return realm.require("bindings/language/uncaught.ts").call_method("describeUncaught", {error.get()}).to_string();
}

}  // namespace phaseloop::js
