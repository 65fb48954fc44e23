#include <chrono>

#include "app/analysis/confined/child.hpp"
#include "wasm/port/host_call.hpp"
#include "wasm/port/host_child.hpp"

namespace phaseloop::app {

std::expected<std::string, std::string> output_of(const Child& child) {
  constexpr Millis patrol_ms = 20;
  constexpr int piped = ChildCommand::piped;
  wasm::Words words = wasm::ask_host("machine.ownCommand");
  words.append_range(child.arguments);
  const auto started = wasm::HostChild::start({.file = words.front(),
                                               .arguments = words,
                                               .environment = {"PHASELOOP_ENGINE=wasm"},
                                               .directory = child.directory,
                                               .descriptors = {piped, piped, piped},
                                               .detached = true},
                                              wasm::HostChild::Environment::on_top_of_ours);
  if (!started) {
    return std::unexpected(std::string("The worker process could not start: ") + uv_strerror(started.error()) + ".");
  }
  wasm::HostChild& worker = **started;
  worker.send_input(child.input);
  worker.end_input();
  const auto deadline = std::chrono::steady_clock::now() + child.time_limit;
  while (worker.wait(patrol_ms, SIZE_MAX) != 0) {
    if (child.abandoned && child.abandoned()) return std::unexpected("The run was abandoned.");
    if (std::chrono::steady_clock::now() > deadline) {
      return std::unexpected("The script was stopped after " + std::to_string(child.time_limit.count()) + " seconds.");
    }
  }
  const ChildExit exit = worker.exit().value_or(ChildExit{});
  if (exit.signal != 0)
    return std::unexpected("The worker process died of signal " + std::to_string(exit.signal) + ".");
  if (exit.code != 0) return std::unexpected(worker.take_output(2));
  return worker.take_output(1);
}

}  // namespace phaseloop::app
