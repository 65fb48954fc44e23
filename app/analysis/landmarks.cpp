#include "app/analysis/landmarks.hpp"

#include <algorithm>
#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/text.hpp"
#include "bindings/engine/backtrace_line.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/realm.hpp"
#include "bindings/run.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_landmarks = 200'000;

std::string noun_of(const QueuedWork& work) {
  if (work.kind == StepKind::timeout) return "timer";
  return escape_controls(work.label.empty() ? name_of(work.kind) : work.label);
}

class LandmarkSink final : public TraceSink {
 public:
  LandmarkSink(const js::Script& script, Landmarks& found) : script_(script), found_(found) {}

  void attach(js::Host& host) { host_ = &host; }

  void queued(const QueuedWork& work) override {
    if (work.kind == StepKind::tick) {
      found_.last_tick_line = source_line();
      tick_lines_[work.id] = found_.last_tick_line.empty() ? inherited_line_ : found_.last_tick_line;
      return;
    }
    const auto [entry, is_new] = waiting_.try_emplace(work.id);
    if (is_new) entry->second = describe(work);
    last_queued_ = entry->second.name();
    if (!work.due) return;
    // A timer reads the clock first, and is queued after.
    if (unnamed_timer_ != nullptr) std::exchange(unnamed_timer_, nullptr)->subject = last_queued_;
    if (!entry->second.line.empty()) latest_ = last_queued_;
  }

  void dropped(WorkId id) override { waiting_.erase(id); }

  void step_began(const Step& step) override {
    if (step.id == no_work_id) return;
    if (const auto tick = tick_lines_.extract(step.id)) inherited_line_ = tick.mapped();
    auto work = waiting_.extract(step.id);
    if (work.empty()) return;
    running_id_ = step.id;
    running_ = std::move(work.mapped());
    inherited_line_ = running_.line;
    latest_ = running_.line.empty() ? "the callback before" : "the callback of " + running_.name();
    for (Landmarks::Place* place : std::exchange(awaiting_callback_, {})) place->after = running_.name();
    if (found_.callbacks.size() < most_landmarks) found_.callbacks.push_back({running_.name(), running_.ordinal});
  }

  void point_reached(Point point) override {
    if (found_.places.size() >= most_landmarks) return;
    Landmarks::Place& place = found_.places[point];
    place.before = latest_;
    awaiting_callback_.push_back(&place);
    if (point.kind == PointKind::timer_set) unnamed_timer_ = &place;
    if (point.kind == PointKind::request) place.subject = last_queued_;
    if (is_script_input(point.kind)) place.subject = source_line();
    if (point.kind != PointKind::work) return;
    const std::string line = source_line();
    place.subject = line.empty() ? "the next request or poll" : "the code at " + line;
  }

  void printed(int descriptor, std::string_view text) override {
    if (descriptor != 1 || found_.lines.size() >= most_landmarks) return;
    found_.lines.insert(found_.lines.end(), static_cast<std::size_t>(std::ranges::count(text, '\n')),
                        {.source_line = source_line(), .callback = running_.noun.empty() ? "" : running_.name()});
  }

  void finish() {
    for (const auto& [id, work] : waiting_) found_.waiting.push_back(work.name());
  }

 private:
  struct Work {
    std::string noun;
    std::string line;
    std::uint32_t ordinal = 0;
    [[nodiscard]] std::string name() const { return "the " + noun + (line.empty() ? "" : " at " + line); }
  };

  // In a package: its line, and the user's that led there, by a call or through earlier callbacks.
  std::string source_line() {
    constexpr std::string_view called_from = " (called from ";
    if (host_ == nullptr) return {};
    const js::CallerLines lines = js::caller_lines(host_->realm().current_stack());
    std::string user = shorten_line(lines.user, script_);
    if (lines.package.empty()) return user;
    if (const std::size_t at = inherited_line_.find(called_from); user.empty() && at != std::string::npos) {
      user = inherited_line_.substr(at + called_from.size());
      user.pop_back();
    } else if (user.empty() && !inherited_line_.contains("node_modules/")) {
      user = inherited_line_;
    }
    return shorten_line(lines.package, script_) + (user.empty() ? "" : std::string(called_from) + user + ")");
  }

  Work describe(const QueuedWork& queued) {
    Work work{.noun = noun_of(queued), .line = source_line()};
    // An interval's next run.
    if (queued.id == running_id_) return running_;
    // A request that a built-in makes from its own callback or tick, such as readFile's next trip.
    if (work.line.empty() && queued.kind == StepKind::io) {
      return {.noun = work.noun, .line = inherited_line_, .ordinal = running_.ordinal};
    }
    work.ordinal = ++queued_by_name_[work.name()];
    return work;
  }

  const js::Script& script_;
  Landmarks& found_;
  js::Host* host_ = nullptr;
  std::map<WorkId, Work> waiting_;
  std::map<std::string, std::uint32_t> queued_by_name_;
  std::map<WorkId, std::string> tick_lines_;
  // The script's line that led to the running callback or tick.
  std::string inherited_line_;
  WorkId running_id_ = no_work_id;
  Work running_;
  std::string latest_ = "the start of the script";
  std::string last_queued_;
  Landmarks::Place* unnamed_timer_ = nullptr;
  std::vector<Landmarks::Place*> awaiting_callback_;
};

}  // namespace

Landmarks find_landmarks(const js::RunRequest& request, const Schedule& schedule) {
  // Looking up lines takes operations, which must not count as the script's.
  ComputationLog computation;
  js::run_script(request, schedule, {.record_computation = &computation});

  Landmarks found;
  LandmarkSink sink(request.script, found);
  js::run_script(
      request, schedule,
      {.sink = &sink, .path = &found.path, .replay_computation = &computation, .before = [&sink](js::Host& host) {
         sink.attach(host);
       }});
  sink.finish();
  return found;
}

}  // namespace phaseloop::app
