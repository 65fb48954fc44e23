// One track for the phases and one for the steps, with an arrow to each step from the one that queued it.
#include <algorithm>

#include "app/analysis/traces/trace_json.hpp"
#include "app/analysis/traces/wording.hpp"
#include "app/cli/hosts.hpp"

namespace phaseloop::app {
namespace {

class ChromeTrace {
 public:
  explicit ChromeTrace(const TracedRun& run) : recording_(run.recording) {
    name("process_name", phases_track, label_of(run.profile));
    name("thread_name", phases_track, "Phases");
    name("thread_name", steps_track, "Steps");
    for (const trace::Step& step : recording_.steps) {
      add_loop_events(step.before);
      add_step(step);
    }
    add_loop_events(recording_.after);
    end_slice(open_step_, now_ + 1);
    end_slice(open_phase_, now_ + 1);
  }

  Json take() && { return {{"displayTimeUnit", "ms"}, {"traceEvents", std::move(events_)}}; }

 private:
  static constexpr int phases_track = 1;
  static constexpr int steps_track = 2;

  void name(std::string_view what, int track, std::string_view text) {
    events_.push_back({{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", track}, {"args", {{"name", text}}}});
  }

  // Many steps take no virtual time at all. Each gets a microsecond, so that it can be seen and keeps its place.
  std::int64_t advance_to(trace::Milliseconds time) { return now_ = std::max(now_ + 1, std::int64_t(time * 1000)); }

  Json& add(std::string_view type, std::string_view name, int track, std::int64_t time) {
    events_.push_back({{"ph", type}, {"name", name}, {"cat", "loop"}, {"pid", 1}, {"tid", track}, {"ts", time}});
    return events_.back();
  }

  void end_slice(trace::Index& slice, std::int64_t time) {
    if (slice) events_[*slice]["dur"] = time - events_[*slice]["ts"].get<std::int64_t>();
    slice.reset();
  }

  void add_loop_events(const std::vector<trace::Event>& events) {
    for (const trace::Event& event : events) {
      if (const auto* entered = std::get_if<trace::PhaseEntered>(&event)) {
        end_slice(open_step_, advance_to(entered->time));
        end_slice(open_phase_, now_);
        open_phase_ = events_.size();
        add("X", name_of(entered->phase), phases_track, now_)["args"] = {{"turn", entered->iteration}};
      } else if (const auto* wait = std::get_if<trace::Waited>(&event); wait != nullptr && wait->timeout != 0) {
        end_slice(open_step_, advance_to(wait->time));
        open_step_ = events_.size();
        add("X", "(waiting)", steps_track, now_)["args"] = {{"rule", describe(wait->rule).sentence},
                                                            {"kept alive by", wait->alive}};
      } else if (const auto* paint = std::get_if<trace::Painted>(&event)) {
        add("i", "paint", phases_track, advance_to(paint->time))["args"] = {{"changes", paint->changes}};
      }
    }
  }

  void add_step(const trace::Step& step) {
    end_slice(open_step_, advance_to(step.time));
    step_times_.push_back(now_);
    open_step_ = events_.size();
    Json& details = add("X", step.name, steps_track, now_)["args"];
    details = {{"kind", name_of(step.kind)}, {"rule", describe(step.rule).sentence}};
    if (step.queued_at) details["queued at"] = in_words(*step.queued_at);
    if (!step.out.empty()) details["stdout"] = step.out;
    if (!step.err.empty()) details["stderr"] = step.err;

    if (const trace::Index parent = step.work ? recording_.work[*step.work].queued_by : std::nullopt) {
      add("s", "queues", steps_track, step_times_[*parent])["id"] = *step.work;
      add("f", "queues", steps_track, now_).update({{"id", *step.work}, {"bp", "e"}});
    }
    add_loop_events(step.during);
  }

  const trace::Recording& recording_;
  Json events_ = Json::array();
  std::vector<std::int64_t> step_times_;
  // In microseconds.
  std::int64_t now_ = 0;
  // Indexes into `events_` of the slices whose end is still to come.
  trace::Index open_phase_;
  trace::Index open_step_;
};

}  // namespace

Json chrome_trace_json(const TracedRun& run) { return ChromeTrace(run).take(); }

}  // namespace phaseloop::app
