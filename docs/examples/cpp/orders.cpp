#include <cstdio>

#include "phases/node/simple_run.hpp"

using phaseloop::returning;
using phaseloop::node::SimpleRun;

static void script(const SimpleRun& run) {
  const auto say = [&run](const char* word) { return returning([&run, word] { run.print(word); }); };

  run.loop.set_timeout(1, say("timers "));
  run.loop.defer([&run] { run.print("pending "); });
  run.loop.submit("work for the pool", [] {}, say("poll "));
  run.loop.set_immediate(say("check "));
  run.loop.close([&run] { run.print("close "); });
  run.program.queue_job(say("job "));
  run.program.queue_tick(say("tick "));
}

int main() {
  for (const auto& [outcome, schedule] : phaseloop::node::find_orders(script).orders) {
    const bool replays = phaseloop::node::run_on_virtual_clock(script, schedule).out == outcome.out;
    std::printf("%s(%s)\n", outcome.out.c_str(), replays ? "replays" : "does not replay");
  }
}
