#include "core/trace/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/trace/folding.hpp"

namespace phaseloop::trace {
namespace {

// About what each part of a recording takes in memory, with what it points to.
constexpr std::size_t bytes_of_step = 448;
constexpr std::size_t bytes_of_work = 288;
constexpr std::size_t bytes_of_event = 128;
constexpr std::size_t bytes_of_frame = 192;
// Reports take output apart into lines.
constexpr std::size_t bytes_of_line = 64;
// A list of events this long is held up to three times over while it grows and is packed.
constexpr std::size_t long_event_list = 1024;

std::size_t bytes_of_text(std::string_view text) {
  return (2 * text.size()) + (bytes_of_line * static_cast<std::size_t>(std::ranges::count(text, '\n')));
}

std::size_t bytes_of_text_in(const Event& event) {
  if (const auto* printed = std::get_if<Printed>(&event)) return bytes_of_text(printed->text);
  if (const auto* note = std::get_if<Noted>(&event)) return bytes_of_text(note->text);
  std::size_t bytes = 0;
  if (const auto* paint = std::get_if<Painted>(&event)) {
    for (const std::string& change : paint->changes) bytes += bytes_of_line + change.size();
  }
  return bytes;
}

std::string label_or_usual(std::string_view label, StepKind kind) {
  return std::string(label.empty() ? describe(kind).label : label);
}

std::string queue_for(const QueuedWork& work) {
  if (!work.queue.empty()) return std::string(work.queue);
  return work.on_pool ? "pool" : std::string(describe(work.kind).queue);
}

// What to call the contents of a queue that keeps the loop alive.
std::string noun_for(std::string_view queue) {
  if (queue == "timers") return "timer";
  if (queue == "check") return "immediate";
  if (queue == "pool") return "pool request";
  if (queue == "poll") return "I/O event";
  if (queue.starts_with("task:")) return "task";
  return std::string(queue) + " callback";
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

const Frame* first_of_users(const std::ranges::range auto& frames) {
  const auto found =
      std::ranges::find_if(frames, [](const Frame& frame) { return package_of(frame.place.file).empty(); });
  return found == frames.end() ? nullptr : &*found;
}

}  // namespace

Recording Recorder::finish() && {
  recording_.after = pack(between_steps_);
  insert_queued_jobs();
  list_what_is_left();
  unfold_steps_that_matter(recording_);
  return std::move(recording_);
}

void Recorder::phase_began(Phase phase, std::uint64_t turn) {
  end_wait();
  phase_ = {.phase = phase, .iteration = turn, .time = now()};
  add(phase_);
}

void Recorder::queued(const QueuedWork& work) {
  if (is_cut()) return;
  const bool in_step = resume_step();
  Caller from = caller();
  if (!make_room(bytes_of_work)) return;
  const auto [entry, is_new] = waiting_.try_emplace(work.id);
  Waiting& waiting = entry->second;
  if (is_new) {
    Origin origin = origin_of(from);
    // An interval is queued again by the loop, straight after its step.
    const bool has_step = !recording_.steps.empty() && (in_step || work.kind == StepKind::interval);
    waiting = {.work = recording_.work.size(), .owner = std::move(origin.owner)};
    recording_.work.push_back({.kind = work.kind,
                               .name = label_or_usual(work.label, work.kind),
                               .queued_at = std::move(origin.place),
                               .queued_by = has_step ? Index(recording_.steps.size() - 1) : std::nullopt});
  } else {
    count_alive(waiting, -1);
  }
  Work& recorded = recording_.work[waiting.work];
  recorded.queue = queue_for(work);
  recorded.due = work.due;
  if (work.lengthened) recorded.lengthened = work.lengthened;
  waiting.referenced = work.referenced;
  count_alive(waiting, +1);
  if (in_step)
    waiting.queued_at = {.step = recording_.steps.size() - 1, .event = recording_.steps.back().during.size()};
  add(Queued{.work = waiting.work,
             .queue = recorded.queue,
             .due = work.due,
             .unref = !work.referenced,
             .stack = intern(std::move(from.stack)),
             .time = time_within_step()});
}

void Recorder::dropped(WorkId id) {
  const auto entry = waiting_.extract(id);
  if (entry.empty() || is_cut()) return;
  count_alive(entry.mapped(), -1);
  resume_step();
  add(Dropped{.work = entry.mapped().work, .stack = intern(caller().stack)});
}

void Recorder::referenced(WorkId id, bool keeps_loop_alive) {
  const auto found = waiting_.find(id);
  if (found == waiting_.end() || is_cut()) return;
  Waiting& waiting = found->second;
  count_alive(waiting, -1);
  waiting.referenced = keeps_loop_alive;
  count_alive(waiting, +1);
  if (const auto& at = waiting.queued_at) {
    std::get<Queued>(recording_.steps[at->step].during[at->event]).unref = !keeps_loop_alive;
  }
}

void Recorder::step_began(const phaseloop::Step& step) {
  if (is_cut()) return;
  mark_jobs();
  end_wait();
  Step recorded{.kind = step.kind, .name = label_or_usual(step.label, step.kind), .rule = step.rule};
  if (auto entry = waiting_.extract(step.id); !entry.empty()) {
    const Waiting& waiting = entry.mapped();
    count_alive(waiting, -1);
    recorded.work = waiting.work;
    recorded.name = recording_.work[waiting.work].name;
    recorded.queued_at = recording_.work[waiting.work].queued_at;
    recorded.inside = waiting.owner;
    if (step.kind == StepKind::io || step.kind == StepKind::message) first_events_.emplace(step.id, recorded);
  } else if (const auto first = first_events_.find(step.id); first != first_events_.end()) {
    recorded.name = first->second.name;
    recorded.queued_at = first->second.queued_at;
    recorded.inside = first->second.inside;
  }
  unfinished_.push_back(recording_.steps.size());
  open(std::move(recorded));
  unnamed_job_ = step.kind == StepKind::job;
}

void Recorder::step_ended() {
  mark_jobs();
  in_step_ = false;
  if (!unfinished_.empty()) unfinished_.pop_back();
}

void Recorder::poll_waits(std::optional<Millis> timeout, Rule why, std::size_t open_handles) {
  if (is_cut()) return;
  end_wait();
  add(Waited{.timeout = timeout, .rule = why, .alive = alive(open_handles), .time = now()});
  if (timeout != 0 && !is_cut()) open_wait_ = between_steps_.size() - 1;
}

void Recorder::printed(int descriptor, std::string_view text) {
  if (is_cut()) return;
  // A host can print between steps, as when it warns of something. That goes with the step before.
  if (!resume_step() && recording_.steps.empty()) open({.name = label_or_usual("", StepKind::script)});
  if (is_cut()) return;
  mark_jobs();
  const bool to_stderr = descriptor != STDOUT_FILENO;
  Event event = Printed{
      .to_stderr = to_stderr, .text = std::string(text), .stack = intern(caller().stack), .time = time_within_step()};
  Step& step = recording_.steps.back();
  if (!make_room_for(event, step.during)) return;
  (to_stderr ? step.err : step.out) += text;
  step.during.push_back(std::move(event));
}

void Recorder::painted(std::span<const std::string> changes) {
  add(Painted{.changes = {changes.begin(), changes.end()}, .time = now()});
}

void Recorder::noted(std::string_view text, Rule rule) { add(Noted{.text = std::string(text), .rule = rule}); }

void Recorder::entered(const Frame& function) {
  if (!awaits_entry()) return;
  Step& step = recording_.steps.back();
  step.starts_at = function.place;
  if (step.kind == StepKind::script || step.name.ends_with(')') || function.name.empty()) return;
  rename(unnamed_job_ ? function.name : step.name + "(" + function.name + ")");
}

void Recorder::entered_file(const Place& place) {
  if (awaits_entry() && unnamed_job_) {
    const bool is_imported = recording_.steps.back().name.starts_with(import_job);
    const std::string file = place.file.substr(place.file.rfind('/') + 1);
    rename((is_imported ? std::string(import_job) + " of " : std::string(module_job)) + file);
  }
  entered({.place = place});
}

void Recorder::job_queued_at(const Position& position) {
  if (!in_step_ || position.step + 1 >= recording_.steps.size()) return;
  forget_job();
  Step& step = recording_.steps.back();
  const Step& parent = recording_.steps[position.step];
  // A job that no probe claims is an `await` in code without probes.
  step.inside = parent.inside.empty() ? built_in : parent.inside;
  step.queued_at = parent.queued_at;
  const bool goes_on_importing = parent.kind == StepKind::job && parent.name.starts_with(import_job);
  step.name = goes_on_importing ? import_job : describe(step.kind).label;
  recording_.bytes += bytes_of_work + bytes_of_event;
  step.work = recording_.work.size();
  recording_.work.push_back({.kind = step.kind,
                             .name = step.name,
                             .queued_at = step.queued_at,
                             .queued_by = position.step,
                             .queue = std::string(describe(step.kind).queue)});
  queued_jobs_.emplace_back(position, *step.work);
}

void Recorder::job_is_of_import(const std::optional<Place>& place) {
  if (!is_unnamed_job()) return;
  Step& step = recording_.steps.back();
  step.queued_at = place;
  if (step.work) recording_.work[*step.work].queued_at = place;
  rename(std::string(import_job));
}

void Recorder::job_is(std::string name, const Origin& origin) {
  if (!is_unnamed_job()) return;
  unnamed_job_ = false;
  Step& step = recording_.steps.back();
  step.inside = origin.owner;
  step.queued_at = origin.place;
  if (step.work) recording_.work[*step.work].queued_at = origin.place;
  rename(std::move(name));
}

void Recorder::listener_is_inside(std::string_view package) {
  if (!in_step_ || is_cut() || recording_.steps.back().rule != Rule::web_next_callback) return;
  recording_.steps.back().inside = package;
}

void Recorder::no_job() {
  if (!std::exchange(in_step_, false)) return;
  forget_job();
  between_steps_ = unpack(recording_.steps.back().before);
  recording_.bytes += bytes_of_event * between_steps_.size();
  recording_.bytes -= bytes_of_step + recording_.steps.back().before.bytes.size();
  recording_.steps.pop_back();
}

void Recorder::source_loaded(Source source) {
  if (!std::ranges::contains(recording_.sources, source.file, &Source::file)) {
    recording_.sources.push_back(std::move(source));
  }
}

void Recorder::error_reported(Error error) {
  if (!make_room(bytes_of_event + error.message.size()) || recording_.steps.empty()) return;
  const auto is_print = [](const Event& event) { return std::holds_alternative<Printed>(event); };
  error.step = recording_.steps.size() - 1;
  error.prints_before = static_cast<std::size_t>(std::ranges::count_if(recording_.steps.back().during, is_print));
  recording_.errors.push_back(std::move(error));
}

Origin Recorder::origin_of(const Caller& caller) const {
  Origin origin;
  if (!recording_.steps.empty()) {
    origin = {.place = recording_.steps.back().queued_at, .owner = recording_.steps.back().inside};
  }
  if (const Frame* innermost = first_of_users(caller.stack)) origin.place = innermost->place;
  if (!caller.stack.empty()) origin.owner = package_of(caller.stack.front().place.file);
  if (caller.in_built_in && origin.owner.empty()) origin.owner = built_in;
  return origin;
}

Origin Recorder::inherited_origin() const {
  const Index work = recording_.steps.back().work;
  if (!work) return {};
  const Step& parent = recording_.steps[*recording_.work[*work].queued_by];
  return {.place = recording_.steps.back().queued_at, .owner = parent.starts_at ? "" : parent.inside};
}

void Recorder::mark_jobs() {
  if (recording_.steps.empty() || is_cut()) return;
  const Position position{.step = recording_.steps.size() - 1, .event = recording_.steps.back().during.size()};
  for (CodeProbe* probe : probes_) probe->mark_jobs(position);
}

void Recorder::cut(Cut why) {
  recording_.cut = why;
  in_step_ = unnamed_job_ = false;
  between_steps_ = std::vector<Event>();
  open_wait_.reset();
  if (run_.on_full) run_.on_full();
}

bool Recorder::make_room(std::size_t bytes) {
  if (!is_cut() && recording_.bytes + bytes > bounds_.bytes) cut(Cut::bytes);
  if (!is_cut()) recording_.bytes += bytes;
  return !is_cut();
}

bool Recorder::make_room_for(const Event& event, const std::vector<Event>& list) {
  return make_room((bytes_of_event * (list.size() < long_event_list ? 1 : 3)) + bytes_of_text_in(event));
}

// The virtual clock's estimate between two readings can run a little ahead of the second.
Milliseconds Recorder::now() {
  latest_time_ = std::max(latest_time_, run_.time());
  return to_fine_milliseconds(latest_time_);
}

// Unlike `now`, it has no bearing on the times of later steps.
Milliseconds Recorder::time_within_step() const { return to_fine_milliseconds(std::max(latest_time_, run_.time())); }

// What a callback does after a drain in its middle is a step of its own, since recorded steps do not nest.
bool Recorder::resume_step() {
  if (!in_step_ && !unfinished_.empty() && !is_cut()) {
    const Step& begun = recording_.steps[unfinished_.back()];
    open({.kind = begun.kind,
          .name = begun.name + ", continued",
          .queued_at = begun.queued_at,
          .rule = begun.rule,
          .inside = begun.inside});
  }
  return in_step_;
}

void Recorder::open(Step step) {
  in_step_ = unnamed_job_ = false;
  if (is_cut()) return;
  if (recording_.steps.size() == bounds_.steps) {
    cut(Cut::steps);
    return;
  }
  step.before = pack(between_steps_);
  // Packing gives back most of the room that these events took.
  recording_.bytes -= bytes_of_event * between_steps_.size();
  between_steps_.clear();
  if (!make_room(bytes_of_step + step.before.bytes.size())) return;
  step.iteration = phase_.iteration;
  step.phase = phase_.phase;
  step.time = now();
  recording_.steps.push_back(std::move(step));
  in_step_ = true;
}

void Recorder::add(Event event) {
  if (is_cut()) return;
  const bool is_the_loops = std::holds_alternative<PhaseEntered>(event) || std::holds_alternative<Waited>(event);
  const bool is_the_steps = in_step_ && !is_the_loops;
  if (is_the_steps) mark_jobs();
  std::vector<Event>& list = is_the_steps ? recording_.steps.back().during : between_steps_;
  if (make_room_for(event, list)) list.push_back(std::move(event));
}

void Recorder::end_wait() {
  if (const Index open_wait = std::exchange(open_wait_, std::nullopt)) {
    auto& wait = std::get<Waited>(between_steps_[*open_wait]);
    wait.waited = now() - wait.time;
  }
}

Caller Recorder::caller() {
  for (CodeProbe* probe : probes_) {
    Caller found = probe->caller();
    // No probe sees a generator go on, but its frame shows that it has.
    if (const Frame* outermost = first_of_users(std::views::reverse(found.stack))) entered(*outermost);
    if (found.in_built_in || !found.stack.empty()) return found;
  }
  return {};
}

Index Recorder::intern(Stack stack) {
  if (stack.empty()) return std::nullopt;
  const auto [entry, is_new] = stack_indexes_.try_emplace(stack, recording_.stacks.size());
  if (is_new) {
    for (const Frame& frame : stack) recording_.bytes += bytes_of_frame + (2 * frame.name.size());
    recording_.stacks.push_back(std::move(stack));
  }
  return entry->second;
}

void Recorder::count_alive(const Waiting& waiting, int change) {
  if (waiting.referenced) alive_by_noun_[noun_for(recording_.work[waiting.work].queue)] += change;
}

std::vector<std::string> Recorder::alive(std::size_t open_handles) const {
  std::vector<std::string> reasons;
  for (const auto& [noun, count] : alive_by_noun_) {
    if (count > 0) reasons.push_back(counted(count, noun));
  }
  if (open_handles > 0) reasons.push_back(counted(open_handles, "open handle"));
  return reasons;
}

void Recorder::rename(std::string name) {
  Step& step = recording_.steps.back();
  if (step.work) recording_.work[*step.work].name = name;
  recording_.bytes += 2 * name.size();
  step.name = std::move(name);
}

void Recorder::forget_job() {
  if (!std::exchange(recording_.steps.back().work, std::nullopt)) return;
  recording_.bytes -= bytes_of_work + bytes_of_event;
  recording_.work.pop_back();
  queued_jobs_.pop_back();
}

void Recorder::list_what_is_left() {
  for (const Waiting& waiting : waiting_ | std::views::values) {
    const Work& work = recording_.work[waiting.work];
    // A message is always posted through a built-in.
    const bool is_users = waiting.owner.empty() || (work.kind == StepKind::message && waiting.owner == built_in);
    if (is_users && work.queued_at) recording_.left.push_back({.work = waiting.work, .referenced = waiting.referenced});
  }
  std::ranges::sort(recording_.left, {}, &Left::work);
}

void Recorder::insert_queued_jobs() {
  std::ranges::sort(queued_jobs_);
  for (auto job = queued_jobs_.begin(); job != queued_jobs_.end();) {
    const std::size_t step = job->first.step;
    std::vector<Event>& events = recording_.steps[step].during;
    std::vector<Event> others = std::exchange(events, {});
    for (std::size_t event = 0; event <= others.size(); ++event) {
      for (; job != queued_jobs_.end() && job->first == Position{.step = step, .event = event}; ++job) {
        events.emplace_back(Queued{.work = job->second, .queue = recording_.work[job->second].queue});
      }
      if (event < others.size()) events.push_back(std::move(others[event]));
    }
  }
}

}  // namespace phaseloop::trace
