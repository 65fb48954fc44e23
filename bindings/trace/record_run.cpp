#include "bindings/trace/record_run.hpp"

#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/run.hpp"
#include "core/trace/alignment.hpp"
#include "core/trace/folding.hpp"
#include "core/trace/recorder.hpp"

namespace phaseloop::js {
namespace {

trace::Source entry_source(const Script& script) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::size_t start = script.source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  return {.file = script.name, .text = script.source.substr(start)};
}

// A script that ends within the limits must not be cut off by the work of the probes.
RunRequest with_room_for_probes(RunRequest request) {
  request.limits.operations_in_a_row = StepLimits::none;
  request.limits.steps.microtasks_in_a_row = StepLimits::none;
  request.limits.seconds *= 3;
  return request;
}

auto time_of(Host& host) {
  return [&clock = host.clock()] { return clock.peek(); };
}

}  // namespace

RecordedRun record_run(const RunRequest& request, const Schedule& schedule, std::size_t most_steps) {
  ComputationLog computation;
  trace::Recorder plain(most_steps);
  plain.source_loaded(entry_source(request.script));
  const auto follow_to_the_end = [&plain](Host& host) { plain.follow({.time = time_of(host)}); };
  RecordedRun run{
      .outcome = run_script(request, schedule,
                            {.sink = &plain, .record_computation = &computation, .before = follow_to_the_end}),
      .recording = std::move(plain).finish()};
  const bool stopped = run.recording.cut || is_limit(run.outcome.stop);

  trace::Recorder probing(stopped ? run.recording.steps.size() : most_steps);
  probing.source_loaded(entry_source(request.script));
  const auto follow_until_full = [&probing](Host& host) {
    probing.follow({.time = time_of(host), .on_full = [&host] { host.monitor().stop(Stop::exited); }});
  };
  run_script(stopped ? request : with_room_for_probes(request), schedule,
             {.sink = &probing, .probes = &probing, .replay_computation = &computation, .before = follow_until_full});

  trace::Recording probed = std::move(probing).finish();
  run.probed = trace::align(probed, run.recording, stopped);
  if (run.probed) run.recording = std::move(probed);
  trace::drop_unheard_exit_events(run.recording);
  return run;
}

}  // namespace phaseloop::js
