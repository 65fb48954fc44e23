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
    {"bindings/common/fetch/headers.ts", Cost::fetch_load},
    {"bindings/common/performance.ts", Cost::performance_load},
    {"bindings/common/web_streams.ts", Cost::web_streams_load},
    {"bindings/language/locale.ts", Cost::locale_load},
    {"bindings/node/lib/assert.ts", Cost::assert_load},
    {"bindings/node/lib/child_process.ts", Cost::child_process_load},
    {"bindings/node/lib/crypto.ts", Cost::crypto_load},
    {"bindings/node/lib/fs/promises.ts", Cost::fs_promises_load},
    {"bindings/node/lib/http.ts", Cost::http_load},
    {"bindings/node/lib/net.ts", Cost::net_load},
    {"bindings/node/lib/net.ts", Cost::stream_load},
    {"bindings/node/lib/readline.ts", Cost::readline_load},
    {"bindings/node/lib/stream.ts", Cost::stream_load},
    {"bindings/node/lib/zlib.ts", Cost::zlib_load},
    {"bindings/node/ports/message_port.ts", Cost::messaging_load},
    {"bindings/node/ports/message_port.ts", Cost::stream_load},
});

}  // namespace

void NodeHost::note_module_load(std::string_view id) {
  for (const auto& [module, cost] : load_costs) {
    if (module == id) charge_unless_waived({cost});
  }
}

}  // namespace phaseloop::js
