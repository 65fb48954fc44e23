#include "app/analysis/traces/trace_json.hpp"

#include <set>

#include "app/cli/hosts.hpp"

namespace phaseloop::app {
namespace {

constexpr int trace_version = 1;

// Keeps count of the rules that the steps and events name.
class TraceWriter {
 public:
  TraceWriter(JsonWriter& json, const trace::Recording& recording) : json_(json), recording_(recording) {}

  void write_members() {
    objects("errors", recording_.errors);
    objects("steps", recording_.steps);
    objects("after", trace::unpack(recording_.after));
    objects("work", recording_.work);
    json_.key("stacks").array(recording_.stacks, [this](const trace::Stack& stack) { objects(stack); });
    json_.key("rules").object([this] {
      for (const Rule rule : cited_) {
        json_.member(describe(rule).id, Json{{"title", describe(rule).title}, {"text", describe(rule).sentence}});
      }
    });
    objects("sources", recording_.sources);
    if (const Json page = Json::parse(recording_.page, nullptr, false); page.is_array()) json_.member("page", page);
  }

 private:
  void objects(const auto& items) {
    json_.array(items, [this](const auto& item) { json_.object([&] { this->members(item); }); });
  }

  void objects(std::string_view key, const auto& items) {
    json_.key(key);
    objects(items);
  }

  void place(std::string_view key, const std::optional<trace::Place>& place) {
    if (place) {
      json_.key(key).object([&] { members(*place); });
    } else {
      json_.member(key, Json());
    }
  }

  void if_known(std::string_view key, const auto& value) {
    if (value) json_.member(key, *value);
  }

  void cite(std::string_view key, Rule rule) {
    cited_.insert(rule);
    json_.member(key, describe(rule).id);
  }

  void members(const trace::Place& place) {
    json_.member("file", place.file);
    json_.member("line", place.line);
  }

  void members(const trace::Frame& frame) {
    json_.member("name", frame.name);
    members(frame.place);
  }

  void members(const trace::Source& source) {
    json_.member("file", source.file);
    json_.member("text", source.text);
  }

  void members(const trace::Error& error) {
    json_.member("message", error.message);
    place("at", error.at);
    json_.member("step", error.step);
    json_.member("printsBefore", error.prints_before);
  }

  void members(const trace::Work& work) {
    json_.member("kind", name_of(work.kind));
    json_.member("name", work.name);
    place("queuedAt", work.queued_at);
    if_known("queuedBy", work.queued_by);
  }

  void members(const trace::Step& step) {
    json_.member("iteration", step.iteration);
    json_.member("phase", name_of(step.phase));
    json_.member("kind", name_of(step.kind));
    json_.member("name", step.name);
    place("queuedAt", step.queued_at);
    cite("rule", step.rule);
    json_.member("stdout", step.out);
    json_.member("time", step.time);
    if (!step.err.empty()) json_.member("stderr", step.err);
    if_known("work", step.work);
    if (step.starts_at) place("startsAt", step.starts_at);
    if (!step.inside.empty()) json_.member("inside", step.inside);
    if (!step.before.bytes.empty()) objects("before", trace::unpack(step.before));
    if (!step.during.empty()) objects("during", step.during);
  }

  void members(const trace::Event& event) {
    std::visit([this](const auto& each) { this->members(each); }, event);
  }

  void members(const trace::PhaseEntered& entered) {
    json_.member("type", "phase");
    json_.member("phase", name_of(entered.phase));
    json_.member("iteration", entered.iteration);
    json_.member("time", entered.time);
  }

  void members(const trace::Queued& queued) {
    json_.member("type", "queue");
    json_.member("work", queued.work);
    json_.member("queue", queued.queue);
    if_known("due", queued.due);
    if (queued.unref) json_.member("unref", true);
    if (const auto& lengthened = recording_.work[queued.work].lengthened) cite("lengthenedBy", lengthened->rule);
    if_known("stack", queued.stack);
    if_known("time", queued.time);
  }

  void members(const trace::Dropped& dropped) {
    json_.member("type", "drop");
    json_.member("work", dropped.work);
    if_known("stack", dropped.stack);
  }

  void members(const trace::Printed& printed) {
    json_.member("type", "print");
    json_.member("stream", printed.to_stderr ? "stderr" : "stdout");
    json_.member("text", printed.text);
    if_known("stack", printed.stack);
    json_.member("time", printed.time);
  }

  void members(const trace::Waited& wait) {
    json_.member("type", "wait");
    json_.member("timeout", wait.timeout ? Json(*wait.timeout) : Json());
    json_.member("waited", wait.waited);
    cite("rule", wait.rule);
    json_.member("alive", wait.alive);
    json_.member("time", wait.time);
  }

  void members(const trace::Painted& paint) {
    json_.member("type", "paint");
    json_.member("changes", paint.changes);
    json_.member("time", paint.time);
  }

  void members(const trace::Noted& note) {
    json_.member("type", "note");
    json_.member("text", note.text);
    if (note.rule) cite("rule", *note.rule);
  }

  JsonWriter& json_;
  const trace::Recording& recording_;
  std::set<Rule> cited_;
};

}  // namespace

void write_trace_members(JsonWriter& json, const TracedRun& run) {
  json.members_of({{"version", trace_version},
                   {"host", run.host},
                   {"hostLabel", label_of(run.profile)},
                   {"loop", run.profile.node ? "node" : "browser"},
                   {"schedule", run.schedule},
                   {"exitCode", run.outcome.exit_code ? Json(*run.outcome.exit_code) : Json()},
                   {"stoppedBy", is_limit(run.outcome.stop) ? Json(name_of(run.outcome.stop)) : Json()},
                   {"notices", run.notices}});
  TraceWriter(json, run.recording).write_members();
}

void write_view_members(JsonWriter& json, std::string_view view, std::string_view file) {
  json.members_of({{"version", trace_version}, {"view", view}, {"file", file}});
}

}  // namespace phaseloop::app
