#include "core/schedule/chooser.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace phaseloop {
namespace {

constexpr std::size_t longest_path = 20'000;
constexpr std::size_t longest_course = 200'000;
constexpr std::uint64_t short_spin = 64;
constexpr std::uint64_t longest_spin = 512;
constexpr std::uint32_t looks_of_a_wait = 3;

}  // namespace

Chooser::Chooser(const Schedule& schedule, Path* path, Millis jitter) { follow(schedule, path, jitter); }

void Chooser::follow(const Schedule& schedule, Path* path, Millis jitter) {
  path_ = path;
  jitter_ = jitter;
  if (path != nullptr && !path->course.truncated) {
    course_ = &path->course;
    course_->first_open_event = course_->events.size();
  }
  replace_schedule(schedule);
}

void Chooser::replace_schedule(const Schedule& schedule) {
  plan_.clear();
  for (const Departure& departure : schedule) plan_[departure.point] = {.amount = departure.amount};
}

Instant Chooser::place(Point point, Instant from, Spacing gap) {
  if (point.kind == PointKind::timer_set || point.kind == PointKind::timer_pass || point.kind == PointKind::request) {
    idle_turns_ = 0;
  }
  Millis span = gap.typical;
  if (Planned* planned = planned_at(point)) {
    planned->used = true;
    added_delay_ += std::max<Millis>(0, planned->amount);
    span = std::max(gap.least, gap.typical + planned->amount);
  }
  if (path_ == nullptr || (is_spinning() && span == 0)) return from + span;

  const Millis offset = from.ms - path_->readings[from.reading].ms;
  const Instant placed{.ms = from.ms + span, .reading = static_cast<std::uint32_t>(path_->readings.size())};
  path_->readings.push_back({.point = point,
                             .parent = from.reading,
                             .gap = {.typical = offset + gap.typical, .least = offset + gap.least},
                             .ms = placed.ms});
  busy_ += std::max(span, gap.typical);
  stop_recording_if_full();
  return placed;
}

bool Chooser::has_arrived(Point request, std::uint32_t misses, FineInstant ready, FineInstant now) {
  const bool wins_tie = ready.fraction <= now.fraction;
  bool answer = ready.instant.ms + (wins_tie ? 0 : 1) <= now.instant.ms;
  if (Planned* exactly = planned_at({.kind = PointKind::request_taken, .ordinal = request.ordinal})) {
    exactly->used = true;
    answer = std::cmp_greater_equal(misses, exactly->amount);
  } else if (Planned* at_least = planned_at({.kind = PointKind::request_missed, .ordinal = request.ordinal})) {
    at_least->used = true;
    answer = answer && std::cmp_greater_equal(misses, at_least->amount);
  }
  if (path_ != nullptr && is_spinning()) {
    leave_out(ready.instant.ms, now.instant.ms);
  } else if (path_ != nullptr) {
    record_branch({.kind = Branch::Kind::arrival,
                   .taken = answer ? 1U : 0U,
                   .question = constraint_for(ready.instant, now.instant),
                   .wins_tie = wins_tie,
                   .index = misses,
                   .point = request});
  }
  return answer;
}

std::size_t Chooser::choose(PointKind kind, std::span<const Price> alternatives) {
  if (alternatives.size() < 2) return 0;
  const Point point = next_point(kind);
  std::uint32_t taken = 0;
  Planned* planned = planned_at(point);
  if (planned != nullptr && planned->amount >= 0 && std::cmp_less(planned->amount, alternatives.size())) {
    planned->used = true;
    taken = static_cast<std::uint32_t>(planned->amount);
  }
  if (path_ != nullptr) {
    const auto first_price = static_cast<std::uint32_t>(path_->prices.size());
    path_->prices.insert(path_->prices.end(), alternatives.begin(), alternatives.end());
    record_branch({.kind = Branch::Kind::choice,
                   .taken = taken,
                   .index = first_price,
                   .alternatives = static_cast<std::uint32_t>(alternatives.size()),
                   .point = point});
  }
  return taken;
}

std::size_t Chooser::choose_among(PointKind kind, std::size_t alternatives) {
  std::vector<Price> prices(alternatives, Price{.jitter = 0, .delays = 1});
  prices.front() = {};
  return choose(kind, prices);
}

Chooser::Look Chooser::look(bool can_wake_early, bool can_be_faster) {
  const Point point = next_point(PointKind::late_look);
  // A loop that spins and looks at the clock in each turn is a busy-wait too.
  if (idle_turns_ <= looks_of_a_wait)
    record_input({.point = point, .can_wake_early = can_wake_early, .can_be_faster = can_be_faster});
  const Millis late = std::max<Millis>(0, pin(point));
  added_delay_ += late;
  const std::int64_t early = pin({.kind = PointKind::early_look, .ordinal = point.ordinal});
  if (early == std::to_underlying(Earliness::early_wake)) return {.late = late, .early = Earliness::early_wake};
  return {.late = late, .early = early == 0 ? Earliness::none : Earliness::faster_machine};
}

void Chooser::note_busy_wait(std::uint32_t count) {
  if (path_ == nullptr) return;
  const std::uint32_t last_kept = last_point(PointKind::late_look).ordinal - count + looks_of_a_wait;
  std::erase_if(path_->inputs, [last_kept](const ScriptInput& input) {
    return input.point.kind == PointKind::late_look && input.point.ordinal > last_kept;
  });
}

std::uint64_t Chooser::seed_for_draw() {
  const Point point = next_point(PointKind::random_draw);
  if (path_ != nullptr && !std::exchange(draw_recorded_, true)) record_input({.point = point});
  if (const std::int64_t seed = pin(point); seed != 0) seed_ = static_cast<std::uint64_t>(seed);
  return seed_;
}

void Chooser::record_input(ScriptInput input) {
  if (path_ == nullptr) return;
  input.branches_before = static_cast<std::uint32_t>(path_->branches.size());
  path_->inputs.push_back(input);
  stop_recording_if_full();
}

std::int64_t Chooser::pin(Point point) {
  Planned* planned = planned_at(point);
  if (planned == nullptr) return 0;
  planned->used = true;
  if (path_ != nullptr) {
    path_->pinned.push_back({.departure = {.point = point, .amount = planned->amount},
                             .readings_before = static_cast<std::uint32_t>(path_->readings.size())});
    for (ScriptInput& input : path_->inputs) input.inherited = true;
  }
  return planned->amount;
}

std::optional<Departure> Chooser::unused_departure() const {
  for (const auto& [point, planned] : plan_) {
    if (!planned.used) return Departure{.point = point, .amount = planned.amount};
  }
  return std::nullopt;
}

void Chooser::record(CourseEvent event) {
  event.branches = path_ == nullptr ? 0 : static_cast<std::uint32_t>(path_->branches.size());
  event.busy = busy_;
  course_->events.push_back(event);
  if (course_->events.size() >= longest_course) abandon_course();
}

void Chooser::abandon_course() {
  if (course_ != nullptr) std::exchange(course_, nullptr)->truncated = true;
}

bool Chooser::is_spinning() const { return idle_turns_ > longest_spin; }

void Chooser::leave_out(Millis first, Millis second) {
  if (first - second <= jitter_ + busy_) path_->spun = true;
}

Chooser::Planned* Chooser::planned_at(Point point) {
  if (listener_) listener_(point);
  const auto found = plan_.find(point);
  return found == plan_.end() ? nullptr : &found->second;
}

Constraint Chooser::constraint_for(Instant first, Instant second) const {
  const Millis first_offset = first.ms - path_->readings[first.reading].ms;
  const Millis second_offset = second.ms - path_->readings[second.reading].ms;
  return {.first = first.reading, .second = second.reading, .at_most = second_offset - first_offset};
}

void Chooser::record_comparison(Instant first, Instant second, bool answer) {
  if (is_spinning()) return leave_out(first.ms, second.ms);
  record_branch({.taken = answer ? 1U : 0U, .question = constraint_for(first, second)});
}

void Chooser::record_branch(Branch branch) {
  branch.in_spin = idle_turns_ > short_spin;
  branch.readings_before = static_cast<std::uint32_t>(path_->readings.size());
  path_->branches.push_back(branch);
  stop_recording_if_full();
}

void Chooser::stop_recording_if_full() {
  if (std::max({path_->readings.size(), path_->branches.size(), path_->inputs.size()}) < longest_path) return;
  path_->truncated = path_->course.truncated = true;
  course_ = nullptr;
  path_ = nullptr;
}

}  // namespace phaseloop
