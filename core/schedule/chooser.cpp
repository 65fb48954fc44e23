#include "core/schedule/chooser.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop {
namespace {

constexpr std::size_t longest_path = 20'000;
constexpr std::uint64_t spinning_after = 64;

}  // namespace

Chooser::Chooser(const Schedule& schedule, Path* path, Millis jitter) { follow(schedule, path, jitter); }

void Chooser::follow(const Schedule& schedule, Path* path, Millis jitter) {
  path_ = path;
  reach_ = jitter;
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
  reach_ += std::max(span, gap.typical) - gap.least;
  stop_recording_if_full();
  return placed;
}

bool Chooser::has_arrived(Point request, std::uint32_t misses, FineInstant ready, FineInstant now, Stake stake) {
  const bool wins_tie = ready.fraction <= now.fraction;
  bool answer = ready.instant.ms + (wins_tie ? 0 : 1) <= now.instant.ms;
  if (Planned* exactly = planned_at({.kind = PointKind::request_taken, .ordinal = request.ordinal})) {
    exactly->used = true;
    answer = std::cmp_greater_equal(misses, exactly->amount);
  } else if (Planned* at_least = planned_at({.kind = PointKind::request_missed, .ordinal = request.ordinal})) {
    at_least->used = true;
    answer = answer && std::cmp_greater_equal(misses, at_least->amount);
  }
  if (path_ != nullptr && !is_spinning()) {
    record({.kind = Branch::Kind::arrival,
            .stake = stake,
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
  if (path_ != nullptr && !is_spinning()) {
    const auto first_price = static_cast<std::uint32_t>(path_->prices.size());
    path_->prices.insert(path_->prices.end(), alternatives.begin(), alternatives.end());
    record({.kind = Branch::Kind::choice,
            .taken = taken,
            .index = first_price,
            .alternatives = static_cast<std::uint32_t>(alternatives.size()),
            .point = point});
  }
  return taken;
}

std::optional<Departure> Chooser::unused_departure() const {
  for (const auto& [point, planned] : plan_) {
    if (!planned.used) return Departure{.point = point, .amount = planned.amount};
  }
  return std::nullopt;
}

void Chooser::set_stake(std::size_t from_mark, std::size_t to_mark, Stake stake) {
  if (path_ == nullptr) return;
  for (std::size_t index = from_mark; index < to_mark; ++index) path_->branches[index].stake = stake;
}

bool Chooser::is_spinning() const { return idle_turns_ > spinning_after; }

Chooser::Planned* Chooser::planned_at(Point point) {
  const auto found = plan_.find(point);
  return found == plan_.end() ? nullptr : &found->second;
}

Constraint Chooser::constraint_for(Instant first, Instant second) const {
  const Millis first_offset = first.ms - path_->readings[first.reading].ms;
  const Millis second_offset = second.ms - path_->readings[second.reading].ms;
  return {.first = first.reading, .second = second.reading, .at_most = second_offset - first_offset};
}

void Chooser::record_comparison(Instant first, Instant second, Stake stake, bool answer) {
  if (is_spinning()) return;
  record({.stake = stake, .taken = answer ? 1U : 0U, .question = constraint_for(first, second)});
}

void Chooser::record(Branch branch) {
  branch.readings_before = static_cast<std::uint32_t>(path_->readings.size());
  path_->branches.push_back(branch);
  stop_recording_if_full();
}

void Chooser::stop_recording_if_full() {
  if (path_->readings.size() < longest_path && path_->branches.size() < longest_path) return;
  path_->truncated = true;
  path_ = nullptr;
}

}  // namespace phaseloop
