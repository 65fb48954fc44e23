// virtual_only HOST SOURCE
// Searches a script with the virtual driver and the in-process runner alone, and prints the result as JSON.

#include <cstdio>
#include <nlohmann/json.hpp>

#include "bindings/run.hpp"
#include "core/schedule/token.hpp"
#include "core/search/runners/in_process_runner.hpp"

namespace phaseloop {
namespace {

js::HostProfile host_named(const std::string& name) {
  if (!name.starts_with("node")) return {.name = name};
  return js::HostProfile::of_node(*node::profile_for_release(std::stoi(name.substr(4))));
}

nlohmann::json search_script(const std::string& host, const std::string& source) {
  const js::RunRequest request{.script = {.path = "[eval]", .name = "[eval]", .source = source},
                               .host = host_named(host)};
  InProcessRunner runner([&request](const Schedule& schedule, Path& path, Millis jitter) {
    return js::run_script(request, schedule, {.path = &path, .jitter = jitter});
  });
  const SearchResult result = search(runner, {.timeout_seconds = 170});
  nlohmann::json orders;
  for (const auto& [outcome, schedule] : result.orders) {
    const Token token{.host = host, .schedule = schedule, .order_digest = short_digest(outcome.order_digest)};
    orders.push_back({{"stdout", outcome.out}, {"schedule", encode_token(token)}});
  }
  return {{"runs", result.runs}, {"orders", orders}};
}

}  // namespace
}  // namespace phaseloop

int main(int argc, char** argv) {
  return argc == 3 && std::puts(phaseloop::search_script(argv[1], argv[2]).dump().c_str()) >= 0 ? 0 : 2;
}
