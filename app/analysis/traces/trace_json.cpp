#include "app/analysis/traces/trace_json.hpp"

#include <set>

#include "app/analysis/causes.hpp"
#include "app/analysis/races_json.hpp"
#include "app/cli/hosts.hpp"

namespace phaseloop::app {
namespace {

constexpr int trace_version = 1;
constexpr std::size_t most_traced_orders = 24;

Json place_json(const std::optional<trace::Place>& place) {
  return place ? Json{{"file", place->file}, {"line", place->line}} : Json();
}

Json work_json(const trace::Work& work) {
  Json json{{"kind", name_of(work.kind)}, {"name", work.name}, {"queuedAt", place_json(work.queued_at)}};
  if (work.queued_by) json["queuedBy"] = *work.queued_by;
  return json;
}

Json stack_json(const trace::Stack& stack) {
  Json json = Json::array();
  for (const trace::Frame& frame : stack) {
    json.push_back({{"name", frame.name}, {"file", frame.place.file}, {"line", frame.place.line}});
  }
  return json;
}

Json source_json(const trace::Source& source) { return {{"file", source.file}, {"text", source.text}}; }

Json error_json(const trace::Error& error) { return {{"message", error.message}, {"at", place_json(error.at)}}; }

template <typename Item, typename Convert>
Json array_json(const std::vector<Item>& items, Convert convert) {
  Json json = Json::array();
  for (const Item& item : items) json.push_back(convert(item));
  return json;
}

Json with_stack(Json event, trace::Index stack) {
  if (stack) event["stack"] = *stack;
  return event;
}

// Converts steps and events, and keeps count of the rules that they name.
class StepWriter {
 public:
  explicit StepWriter(const trace::Recording& recording) : recording_(recording) {}

  Json step(const trace::Step& step) {
    Json json{{"iteration", step.iteration},
              {"phase", name_of(step.phase)},
              {"kind", name_of(step.kind)},
              {"name", step.name},
              {"queuedAt", place_json(step.queued_at)},
              {"rule", cite(step.rule)},
              {"stdout", step.out},
              {"time", step.time}};
    if (!step.err.empty()) json["stderr"] = step.err;
    if (step.work) json["work"] = *step.work;
    if (step.starts_at) json["startsAt"] = place_json(step.starts_at);
    if (!step.inside.empty()) json["inside"] = step.inside;
    if (!step.before.empty()) json["before"] = events(step.before);
    if (!step.during.empty()) json["during"] = events(step.during);
    return json;
  }

  Json events(const std::vector<trace::Event>& events) {
    return array_json(events, [this](const trace::Event& any) {
      return std::visit([this](const auto& each) { return this->event(each); }, any);
    });
  }

  [[nodiscard]] Json rules() const {
    Json json = Json::object();
    for (const Rule rule : cited_) {
      json[describe(rule).id] = {{"title", describe(rule).title}, {"text", describe(rule).sentence}};
    }
    return json;
  }

 private:
  static Json event(const trace::PhaseEntered& entered) {
    return {
        {"type", "phase"}, {"phase", name_of(entered.phase)}, {"iteration", entered.iteration}, {"time", entered.time}};
  }

  Json event(const trace::Queued& queued) {
    Json json{{"type", "queue"}, {"work", queued.work}, {"queue", queued.queue}};
    if (queued.due) json["due"] = *queued.due;
    if (queued.unref) json["unref"] = true;
    if (const auto& lengthened = recording_.work[queued.work].lengthened) json["lengthenedBy"] = cite(lengthened->rule);
    return with_stack(std::move(json), queued.stack);
  }

  static Json event(const trace::Dropped& dropped) {
    return with_stack({{"type", "drop"}, {"work", dropped.work}}, dropped.stack);
  }

  static Json event(const trace::Printed& printed) {
    return with_stack({{"type", "print"}, {"stream", printed.to_stderr ? "stderr" : "stdout"}, {"text", printed.text}},
                      printed.stack);
  }

  Json event(const trace::Waited& wait) {
    return {{"type", "wait"},        {"timeout", wait.timeout ? Json(*wait.timeout) : Json()},
            {"waited", wait.waited}, {"rule", cite(wait.rule)},
            {"alive", wait.alive},   {"time", wait.time}};
  }

  static Json event(const trace::Painted& paint) {
    return {{"type", "paint"}, {"changes", paint.changes}, {"time", paint.time}};
  }

  Json event(const trace::Noted& note) {
    Json json{{"type", "note"}, {"text", note.text}};
    if (note.rule) json["rule"] = cite(*note.rule);
    return json;
  }

  std::string_view cite(Rule rule) {
    cited_.insert(rule);
    return describe(rule).id;
  }

  const trace::Recording& recording_;
  std::set<Rule> cited_;
};

}  // namespace

Json trace_json(const TracedRun& run) {
  const trace::Recording& recording = run.recording;
  StepWriter writer(recording);
  Json json{{"version", trace_version},
            {"host", run.host},
            {"hostLabel", label_of(run.profile)},
            {"loop", run.profile.node ? "node" : "browser"},
            {"schedule", run.schedule},
            {"exitCode", run.outcome.exit_code ? Json(*run.outcome.exit_code) : Json()},
            {"stoppedBy", is_limit(run.outcome.stop) ? Json(name_of(run.outcome.stop)) : Json()},
            {"notices", run.notices},
            {"errors", array_json(recording.errors, error_json)}};
  // An ordered object copies its members when it grows, so the large ones go in last, into room made for them.
  for (const char* key : {"steps", "after", "work", "stacks", "rules", "sources"}) json[key] = nullptr;
  json["steps"] = array_json(recording.steps, [&](const trace::Step& step) { return writer.step(step); });
  json["after"] = writer.events(recording.after);
  json["work"] = array_json(recording.work, work_json);
  json["stacks"] = array_json(recording.stacks, stack_json);
  json["rules"] = writer.rules();
  json["sources"] = array_json(recording.sources, source_json);
  return json;
}

Json traced_races_json(const Exploration& exploration) {
  Json json = races_json(exploration);
  json["hostLabel"] = label_of(exploration);
  if (!exploration.complete()) json["whyIncomplete"] = exploration.certainty.in_words();
  std::size_t steps = 0;
  for (std::size_t index = 0; index < std::min(exploration.orders.size(), most_traced_orders); ++index) {
    const FoundOrder& order = exploration.orders[index];
    // Tracing such a run in this process would hang or end it too.
    if (order.outcome.stop == Stop::stuck || order.outcome.stop == Stop::crashed) continue;
    const js::RunRequest& request = exploration.request_of(order);
    const TracedRun run = trace_run(request, order.schedule);
    json["orders"][index]["causes"] = describe_causes(request, order.schedule, order.outcome);
    json["orders"][index]["trace"] = trace_json(run);
    steps += run.recording.steps.size();
    if (steps >= usual_most_steps || is_limit(run.outcome.stop)) break;
  }
  return json;
}

Json viewer_document(std::string_view view, std::string_view file) {
  return {{"version", trace_version}, {"view", view}, {"file", file}};
}

}  // namespace phaseloop::app
