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

class DiscardedOutput final : public Output {
 public:
  void write(int /*descriptor*/, std::string_view /*text*/) override {}
};

trace::Recording record_plain(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds,
                              ComputationLog& computation, Outcome& outcome) {
  trace::Recorder recorder(bounds);
  recorder.source_loaded(entry_source(request.script));
  const auto follow_to_the_end = [&recorder](Host& host) { recorder.follow({.time = time_of(host)}); };
  outcome = run_script(request, schedule,
                       {.sink = &recorder, .record_computation = &computation, .before = follow_to_the_end});
  return std::move(recorder).finish();
}

trace::Recording record_probed(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds,
                               const ComputationLog& computation) {
  trace::Recorder recorder(bounds);
  recorder.source_loaded(entry_source(request.script));
  const auto follow_until_full = [&recorder](Host& host) {
    recorder.follow({.time = time_of(host), .on_full = [&host] { host.monitor().stop(Stop::exited); }});
  };
  DiscardedOutput output;
  run_script(request, schedule,
             {.output = &output,
              .sink = &recorder,
              .probes = &recorder,
              .replay_computation = &computation,
              .before = follow_until_full});
  return std::move(recorder).finish();
}

}  // namespace

RecordedRun record_run(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds) {
  ComputationLog computation;
  RecordedRun run;
  trace::PackedRecording plain(record_plain(request, schedule, bounds, computation, run.outcome));
  const bool stopped = plain.cut() != trace::Cut::none || is_limit(run.outcome.stop);

  if (stopped) bounds.steps = plain.step_count();
  run.recording = record_probed(stopped ? request : with_room_for_probes(request), schedule, bounds, computation);
  run.probed = trace::align(run.recording, plain, stopped);
  if (!run.probed) {
    run.recording = {};
    run.recording = std::move(plain).unpack();
  }
  trace::drop_unheard_exit_events(run.recording);
  return run;
}

}  // namespace phaseloop::js
