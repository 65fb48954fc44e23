// One track for the phases and one for the steps, with an arrow to each step from the one that queued it.
#include <algorithm>

#include "app/analysis/traces/documents.hpp"
#include "app/analysis/traces/wording.hpp"
#include "app/cli/hosts.hpp"
#include "app/cli/json_writer.hpp"

namespace phaseloop::app {
namespace {

// Calls `visit` with each phase, wait, paint and step, and its time in microseconds. Gives the time of the end.
std::int64_t visit_moments(const trace::Recording& recording, const auto& visit) {
  std::int64_t now = 0;
  // Many steps take no virtual time at all. Each gets a microsecond, so that it can be seen and keeps its place.
  const auto reach = [&](const auto& moment) {
    now = std::max(now + 1, static_cast<std::int64_t>(moment.time * 1000));
    visit(moment, now);
  };
  const auto reach_all = [&](const std::vector<trace::Event>& events) {
    for (const trace::Event& event : events) {
      if (const auto* entered = std::get_if<trace::PhaseEntered>(&event)) reach(*entered);
      if (const auto* wait = std::get_if<trace::Waited>(&event); wait != nullptr && wait->timeout != 0) reach(*wait);
      if (const auto* paint = std::get_if<trace::Painted>(&event)) reach(*paint);
    }
  };
  for (const trace::Step& step : recording.steps) {
    reach_all(trace::unpack(step.before));
    reach(step);
    reach_all(step.during);
  }
  reach_all(trace::unpack(recording.after));
  return now + 1;
}

class ChromeTrace {
 public:
  ChromeTrace(JsonWriter& json, const TracedRun& run) : json_(json), run_(run) {
    const std::int64_t end = visit_moments(run.recording, [this]<typename Moment>(const Moment&, std::int64_t time) {
      if (std::same_as<Moment, trace::PhaseEntered>) phase_ends_.push_back(time);
      if (!std::same_as<Moment, trace::Painted>) step_ends_.push_back(time);
    });
    phase_ends_.push_back(end);
    step_ends_.push_back(end);
  }

  void write_events() {
    name("process_name", phases_track, label_of(run_.profile));
    name("thread_name", phases_track, "Phases");
    name("thread_name", steps_track, "Steps");
    visit_moments(run_.recording, [this](const auto& moment, std::int64_t time) { this->add(moment, time); });
  }

 private:
  static constexpr int phases_track = 1;
  static constexpr int steps_track = 2;

  void name(std::string_view what, int track, std::string_view text) {
    json_.value(Json{{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", track}, {"args", {{"name", text}}}});
  }

  void event(std::string_view type, std::string_view name, int track, std::int64_t time, const Json& more) {
    json_.object([&] {
      json_.member("ph", type);
      json_.member("name", name);
      json_.member("cat", "loop");
      json_.member("pid", 1);
      json_.member("tid", track);
      json_.member("ts", time);
      json_.members_of(more);
    });
  }

  void slice(std::string_view name, int track, std::int64_t time, Json details) {
    const std::int64_t end = *std::ranges::upper_bound(track == phases_track ? phase_ends_ : step_ends_, time);
    event("X", name, track, time, {{"args", std::move(details)}, {"dur", end - time}});
  }

  void add(const trace::PhaseEntered& entered, std::int64_t time) {
    slice(name_of(entered.phase), phases_track, time, {{"turn", entered.iteration}});
  }

  void add(const trace::Waited& wait, std::int64_t time) {
    slice("(waiting)", steps_track, time, {{"rule", describe(wait.rule).sentence}, {"kept alive by", wait.alive}});
  }

  void add(const trace::Painted& paint, std::int64_t time) {
    event("i", "paint", phases_track, time, {{"args", {{"changes", paint.changes}}}});
  }

  void add(const trace::Step& step, std::int64_t time) {
    step_times_.push_back(time);
    Json details = {{"kind", name_of(step.kind)}, {"rule", describe(step.rule).sentence}};
    if (step.queued_at) details["queued at"] = in_words(*step.queued_at);
    if (!step.out.empty()) details["stdout"] = step.out;
    if (!step.err.empty()) details["stderr"] = step.err;
    slice(step.name, steps_track, time, std::move(details));

    if (const trace::Index parent = step.work ? run_.recording.work[*step.work].queued_by : std::nullopt) {
      event("s", "queues", steps_track, step_times_[*parent], {{"id", *step.work}});
      event("f", "queues", steps_track, time, {{"id", *step.work}, {"bp", "e"}});
    }
  }

  JsonWriter& json_;
  const TracedRun& run_;
  // The times at which a slice of each track ends, if one is open.
  std::vector<std::int64_t> phase_ends_;
  std::vector<std::int64_t> step_ends_;
  std::vector<std::int64_t> step_times_;
};

}  // namespace

TextStream chrome_trace_document(const TracedRun& run) {
  return json_object_stream([&run](JsonWriter& json) {
    json.member("displayTimeUnit", "ms");
    json.key("traceEvents").array([&] { ChromeTrace(json, run).write_events(); });
  });
}

}  // namespace phaseloop::app
