#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/trace/code_probe.hpp"
#include "core/trace/recording.hpp"
#include "core/trace/sink.hpp"

namespace phaseloop::trace {

// Where a piece of work came from.
struct Origin {
  std::optional<Place> place;
  // The package whose code queued it, or `built_in`; empty for the user's code.
  std::string owner;

  auto operator<=>(const Origin&) const = default;
};

// Turns what a loop tells its sink into a Recording. By itself it knows steps, times and output; probes in the
// program add names, lines, call stacks and the queueing of jobs.
class Recorder final : public TraceSink {
 public:
  struct Run {
    std::function<Nanos()> time;
    // Called once, if the run goes past the bounds.
    std::function<void()> on_full;
  };

  explicit Recorder(Bounds bounds) : bounds_(bounds) {}

  void follow(Run run) { run_ = std::move(run); }
  void add_probe(CodeProbe& probe) { probes_.push_back(&probe); }
  void remove_probe(CodeProbe& probe) { std::erase(probes_, &probe); }
  Recording finish() &&;

  void phase_began(Phase phase, std::uint64_t turn) override;
  void queued(const QueuedWork& work) override;
  void dropped(WorkId id) override;
  void referenced(WorkId id, bool keeps_loop_alive) override;
  void step_began(const phaseloop::Step& step) override;
  void step_ended() override;
  void poll_waits(std::optional<Millis> timeout, Rule why, std::size_t open_handles) override;
  void printed(int descriptor, std::string_view text) override;
  void painted(std::span<const std::string> changes) override;
  void noted(std::string_view text, Rule rule) override;

  // What probes report. The step that is running:
  // has yet to enter the user's code,
  [[nodiscard]] bool awaits_entry() const { return in_step_ && !recording_.steps.back().starts_at; }
  // enters it,
  void entered(const Frame& function);
  // enters it at the top of a file,
  void entered_file(const Place& place);
  // is a job that was queued at `position` (which may be corrected until it does anything),
  void job_queued_at(const Position& position);
  // is one of the jobs of the `import()` at `place`, unless something else claims it,
  void job_is_of_import(const std::optional<Place>& place);
  // is the job of a `then` or an `await`,
  void job_is(std::string name, const Origin& origin);
  // or turns out not to be a step at all.
  void no_job();
  // A listener's own step is that package's, unless the user's code turns out to run in it.
  void listener_is_inside(std::string_view package);
  void source_loaded(Source source);
  void error_reported(Error error);
  void page_painted(std::string page) { recording_.page = std::move(page); }

  [[nodiscard]] bool is_unnamed_job() const { return in_step_ && unnamed_job_; }
  // The origin of anything that `caller` queues.
  [[nodiscard]] Origin origin_of(const Caller& caller) const;
  // The origin of the running job, if all that is known of it is which step queued it.
  [[nodiscard]] Origin inherited_origin() const;
  // Lets the probes place the jobs queued so far.
  void mark_jobs();

 private:
  struct Waiting {
    std::size_t work = 0;
    std::string owner;
    bool referenced = true;
    // Its event, to correct after an `unref`.
    std::optional<Position> queued_at;
  };

  [[nodiscard]] bool is_cut() const { return recording_.cut != Cut::none; }
  void cut(Cut why);
  bool make_room(std::size_t bytes);
  bool make_room_for(const Event& event, const std::vector<Event>& list);
  Milliseconds now();
  [[nodiscard]] Milliseconds time_within_step() const;
  bool resume_step();
  void open(Step step);
  void add(Event event);
  void end_wait();
  Caller caller();
  Index intern(Stack stack);
  void count_alive(const Waiting& waiting, int change);
  [[nodiscard]] std::vector<std::string> alive(std::size_t open_handles) const;
  void rename(std::string name);
  void forget_job();
  void insert_queued_jobs();
  void list_what_is_left();

  Bounds bounds_;
  Run run_;
  Nanos latest_time_ = 0;
  std::vector<CodeProbe*> probes_;
  Recording recording_;

  PhaseEntered phase_;
  std::vector<Event> between_steps_;
  // Index into `between_steps_`.
  Index open_wait_;
  // The last step is still running. It is not while a drain within it runs, nor until it goes on after that.
  bool in_step_ = false;
  bool unnamed_job_ = false;
  // The steps that have begun and not ended: more than one when a callback drains in its middle.
  std::vector<std::size_t> unfinished_;

  std::unordered_map<WorkId, Waiting> waiting_;
  // A socket or port is queued once and runs a step for each event, so the first of those is kept for the rest.
  std::unordered_map<WorkId, Step> first_events_;
  std::map<std::string, std::size_t> alive_by_noun_;
  std::map<Stack, std::size_t> stack_indexes_;
  // Where each job was queued, and its work.
  std::vector<std::pair<Position, std::size_t>> queued_jobs_;
};

}  // namespace phaseloop::trace
