// native:phases, behind require('phaseloop').
#include <vector>

#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

Value describe_phase(Realm& realm, Phase phase, std::uint64_t turn) {
  Value description = Value::object(realm.context());
  description.set("phase", realm.string(name_of(phase)));
  description.set("turn", Value::number(static_cast<double>(turn)));
  return description;
}

Value current_phase(Call& call) {
  NodeHost& host = NodeHost::of(call);
  host.loop().note_turns_observed();
  return describe_phase(call.realm(), host.monitor().phase(), host.monitor().turn());
}

// The observer is no callback of the loop: no drain follows it.
Value observe_phases(Call& call) {
  NodeHost& host = NodeHost::of(call);
  host.loop().note_turns_observed();
  host.loop().observe_phases([&host, observer = StoredCallback(call.realm(), call[0])](Phase phase) mutable {
    return host.realm().attempt([&] {
      const Value description = describe_phase(host.realm(), phase, host.monitor().turn());
      Value::retain(host.realm().context(), observer.function()).call({description.get()});
    });
  });
  return {};
}

const NativeModule phases_module("native:phases", [](Realm& /*realm*/, const Value& exports) {
  define<current_phase>(exports, "phase");
  define<observe_phases>(exports, "observe");
});

}  // namespace
}  // namespace phaseloop::js
