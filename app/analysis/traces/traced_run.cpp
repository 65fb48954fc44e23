#include "app/analysis/traces/traced_run.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "bindings/trace/record_run.hpp"

namespace phaseloop::app {
namespace {

std::string describe_cut(const trace::Recording& recording, trace::Bounds bounds) {
  if (recording.cut == trace::Cut::steps) {
    return "The trace is cut after " + count_of(recording.steps.size(), "step") + "; --max-steps keeps more.";
  }
  return std::format(
      "The trace is cut at step {}, where it reached its limit of {} MB; explain --max-trace keeps more.",
      recording.steps.size(), bounds.bytes >> 20U);
}

// The line that keeps a run from ending.
std::optional<trace::Place> place_of_stop(const js::RecordedRun& run, const js::Script& script) {
  const Stop stop = run.outcome.stop;
  if (stop == Stop::endless_ticks || stop == Stop::endless_jobs || stop == Stop::endless_loop) {
    if (run.recording.cut == trace::Cut::bytes) return std::nullopt;
    const auto goes_on = [stop](const trace::Step& step) {
      if (!step.queued_at) return false;
      if (step.kind == StepKind::tick) return stop == Stop::endless_ticks;
      return (step.kind == StepKind::job) == (stop == Stop::endless_jobs) && stop != Stop::endless_ticks;
    };
    constexpr std::size_t recent_steps = 100;
    const std::vector<trace::Step>& steps = run.recording.steps;
    const auto earliest = steps.rbegin() + static_cast<std::ptrdiff_t>(std::min(steps.size(), recent_steps));
    const auto last = std::find_if(steps.rbegin(), earliest, goes_on);
    return last == earliest ? std::nullopt : last->queued_at;
  }
  const std::string at = shorten_line(run.outcome.stopped_at, script);
  const std::size_t colon = at.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  trace::Place place{.file = at.substr(0, colon)};
  std::from_chars(at.data() + colon + 1, at.data() + at.size(), place.line);
  return place;
}

std::string stop_in_brief(const Outcome& outcome) {
  if (outcome.out_of_time) return "The run was still busy here when its time ran out";
  switch (outcome.stop) {
    case Stop::synchronous_loop:
      return "This loop never ends";
    case Stop::endless_ticks:
      return "These ticks never end, and starve the loop";
    case Stop::endless_jobs:
      return "These jobs never end, and starve the loop";
    case Stop::endless_loop:
      return "This keeps the loop turning for ever";
    default:
      return outcome.stop == Stop::memory ? "The script ran out of memory here" : "This prints without end";
  }
}

void mark_stop(js::RecordedRun& run, const js::Script& script) {
  const auto place = place_of_stop(run, script);
  if (!place) return;
  run.recording.errors.push_back(
      {.message = stop_in_brief(run.outcome), .at = *place, .step = run.recording.steps.size()});
}

// The playground's folder is a temporary one, whose name tells the user nothing.
void hide_folder(trace::Recording& recording, const std::string& folder) {
  const auto hide = [&folder](std::string& text) {
    for (const std::string& prefix : {"file://" + folder + "/", folder + "/"}) {
      for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) text.erase(at, prefix.size());
    }
  };
  for (trace::Step& step : recording.steps) {
    if (step.err.empty()) continue;
    hide(step.err);
    for (trace::Event& event : step.during) {
      if (auto* printed = std::get_if<trace::Printed>(&event); printed != nullptr && printed->to_stderr)
        hide(printed->text);
    }
  }
}

}  // namespace

TracedRun trace_run(const js::RunRequest& request, const Schedule& schedule, trace::Bounds bounds) {
  js::RecordedRun recorded = js::record_run(request, schedule, bounds);
  if (recorded.outcome.is_cut_off()) mark_stop(recorded, request.script);
  if (request.confined_to.value_or("/") != "/") hide_folder(recorded.recording, request.confined_to.value_or(""));
  std::vector<std::string> notices;
  if (recorded.recording.cut != trace::Cut::none && !(bounds.abridge_endless && recorded.outcome.is_cut_off())) {
    notices.push_back(describe_cut(recorded.recording, bounds));
  }
  if (is_limit(recorded.outcome.stop)) notices.push_back(describe_stop(recorded.outcome, request));
  if (!recorded.probed) {
    notices.emplace_back(
        "Names, lines and call stacks are missing. With the probes that find them the script runs too long or "
        "differently, as one does that prints its own functions, so this trace is of a run without.");
  }
  return {.host = request.host.name,
          .profile = request.host,
          .schedule = token_for(request, schedule, recorded.outcome),
          .outcome = std::move(recorded.outcome),
          .recording = std::move(recorded.recording),
          .notices = std::move(notices)};
}

}  // namespace phaseloop::app
