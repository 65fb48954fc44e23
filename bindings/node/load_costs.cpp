// Node compiles most of its library on first use, which takes long enough to decide races.
#include <array>
#include <string_view>

#include "bindings/node/node_host.hpp"

namespace phaseloop::js {
namespace {

struct LoadCost {
  std::string_view module;
  Cost cost;
};

constexpr auto load_costs = std::to_array<LoadCost>({
    {"bindings/node/lib/fs/promises.ts", Cost::fs_promises_load},
    {"bindings/node/lib/net.ts", Cost::net_load},
    {"bindings/node/lib/net.ts", Cost::stream_load},
    {"bindings/node/lib/stream.ts", Cost::stream_load},
    {"bindings/node/ports/message_port.ts", Cost::messaging_load},
    {"bindings/node/ports/message_port.ts", Cost::stream_load},
});

}  // namespace

void NodeHost::note_module_load(std::string_view id) {
  for (const auto& [module, cost] : load_costs) {
    if (module == id) clock().charge(cost);
  }
}

}  // namespace phaseloop::js
