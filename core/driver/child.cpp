#include "core/driver/child.hpp"

namespace phaseloop {

Result<FinishedChild> run_child_to_end(ChildStarter start, const AwaitedCommand& awaited) {
  const auto started = start(awaited.command);
  if (!started) return std::unexpected(started.error());
  CapturedChild& child = **started;
  child.send_input(awaited.input);
  child.end_input();
  const Status error = child.wait(awaited.timeout, awaited.max_bytes);
  if (error < 0) {
    child.process().kill(awaited.kill_signal);
    child.close_pipes();
    child.wait(std::nullopt, SIZE_MAX);
  }
  FinishedChild finished{.id = child.process().id(), .exit = *child.exit(), .error = error};
  for (std::size_t descriptor = 0; descriptor < awaited.command.descriptors.size(); ++descriptor) {
    finished.output.push_back(child.take_output(descriptor));
  }
  return finished;
}

}  // namespace phaseloop
