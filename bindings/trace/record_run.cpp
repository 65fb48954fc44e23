#include "bindings/trace/record_run.hpp"

#include <algorithm>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/run.hpp"
#include "core/trace/alignment.hpp"
#include "core/trace/folding.hpp"
#include "core/trace/hindsight.hpp"
#include "core/trace/recorder.hpp"

namespace phaseloop::js {
namespace {

// A single step can be endless too.
constexpr std::size_t least_abridged_bytes = std::size_t{256} << 10U;
constexpr std::size_t abridged_bytes_per_step = 4096;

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
  return [&host] { return host.peek_time(); };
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
  trace::Recording recording = std::move(recorder).finish();
  if (bounds.abridge_endless && outcome.is_cut_off()) trace::abridge(recording);
  return recording;
}

trace::Recording record_probed(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds,
                               const ComputationLog& computation, Outcome& outcome) {
  trace::Recorder recorder(bounds);
  recorder.source_loaded(entry_source(request.script));
  const auto follow_until_full = [&recorder](Host& host) {
    recorder.follow({.time = time_of(host), .on_full = [&host] { host.monitor().stop(Stop::exited); }});
  };
  DiscardedOutput output;
  const Outcome probed = run_script(request, schedule,
                                    {.output = &output,
                                     .sink = &recorder,
                                     .probes = &recorder,
                                     .replay_computation = &computation,
                                     .before = follow_until_full});
  // Only probes give a line to a loop that has nothing in it.
  if (probed.stop == outcome.stop && !probed.stopped_at.empty()) outcome.stopped_at = probed.stopped_at;
  return std::move(recorder).finish();
}

}  // namespace

RecordedRun record_run(const RunRequest& request, const Schedule& schedule, trace::Bounds bounds) {
  ComputationLog computation;
  RecordedRun run;
  trace::PackedRecording plain(record_plain(request, schedule, bounds, computation, run.outcome));
  const bool stopped = plain.cut() != trace::Cut::none || is_limit(run.outcome.stop);

  if (stopped) bounds.steps = plain.step_count();
  if (bounds.abridge_endless && run.outcome.is_cut_off()) {
    bounds.bytes = std::min(bounds.bytes, least_abridged_bytes + (bounds.steps * abridged_bytes_per_step));
  }
  run.recording =
      record_probed(stopped ? request : with_room_for_probes(request), schedule, bounds, computation, run.outcome);
  run.probed = trace::align(run.recording, plain, stopped);
  if (!run.probed) {
    run.recording = {};
    run.recording = std::move(plain).unpack();
  }
  if (!stopped) trace::note_what_was_left(run.recording, request.host.node.has_value());
  trace::credit_priorities(run.recording);
  trace::drop_unheard_exit_events(run.recording);
  return run;
}

}  // namespace phaseloop::js
