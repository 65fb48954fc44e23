#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "core/loop/time.hpp"
#include "core/schedule/path.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// All chance in a run goes through here. The chooser applies a schedule's departures and, for a
// search, records the path taken. On the real clock it has neither, and only compares numbers.
class Chooser {
 public:
  Chooser() = default;
  // `path` may be null. `jitter` is the search's, and decides nothing but which branches have stakes.
  explicit Chooser(const Schedule& schedule, Path* path = nullptr, Millis jitter = 0);

  // The same, from the middle of a run that has been typical so far.
  void follow(const Schedule& schedule, Path* path, Millis jitter);

  // Whether `first` is no later than `second`. Every decision that depends on time must ask this.
  bool no_later(Instant first, Instant second, Stake stake = Stake::order) {
    const bool answer = first.ms <= second.ms;
    if (path_ != nullptr && first.reading != second.reading) record_comparison(first, second, stake, answer);
    return answer;
  }
  bool no_later(FineInstant first, FineInstant second, Stake stake = Stake::order) {
    return no_later(first.instant + (first.fraction > second.fraction ? 1 : 0), second.instant, stake);
  }
  bool earlier(Instant first, Instant second, Stake stake = Stake::order) { return no_later(first + 1, second, stake); }
  Instant later_of(Instant first, Instant second) { return no_later(first, second, Stake::timing) ? second : first; }

  // Whether delays within the bounds could bring `later` down to `sooner`. Records nothing.
  [[nodiscard]] bool within_reach(Instant sooner, Instant later) const { return later.ms - sooner.ms <= reach_; }

  // Names the next point of a kind.
  Point next_point(PointKind kind) { return {.kind = kind, .ordinal = ++reached_.at(static_cast<std::size_t>(kind))}; }

  [[nodiscard]] Point last_point(PointKind kind) const {
    return {.kind = kind, .ordinal = reached_.at(static_cast<std::size_t>(kind))};
  }

  // The instant of `point`: typically `gap` after `from`, unless the schedule moves it.
  Instant place(Point point, Instant from, Spacing gap);

  // Whether `request`, which has missed `misses` polls, is in time for a poll at `now`. Within one
  // millisecond either answer is free, since either thread may be the faster.
  bool has_arrived(Point request, std::uint32_t misses, FineInstant ready, FineInstant now, Stake stake);

  // Picks one of several alternatives by index. The first is the typical one, and its price is zero.
  std::size_t choose(PointKind kind, std::span<const Price> alternatives);

  // A loop that spins with nothing to show has turns that are all alike, so only the first are recorded.
  void note_turn(bool idle) { idle_turns_ = idle ? idle_turns_ + 1 : 0; }

  // For a stake that shows only later: take a mark before the comparison, and set the stake once known.
  [[nodiscard]] std::size_t mark() const { return path_ == nullptr ? 0 : path_->branches.size(); }
  void set_stake(std::size_t from_mark, std::size_t to_mark, Stake stake);

  [[nodiscard]] bool is_recording() const { return path_ != nullptr; }

  // The milliseconds by which the schedule has made things late so far.
  [[nodiscard]] Millis added_delay() const { return added_delay_; }

  // A departure that the run never reached or could not take, if there is one.
  [[nodiscard]] std::optional<Departure> unused_departure() const;

 private:
  struct Planned {
    std::int64_t amount = 0;
    bool used = false;
  };

  [[nodiscard]] bool is_spinning() const;
  Planned* planned_at(Point point);
  void record_comparison(Instant first, Instant second, Stake stake, bool answer);
  [[nodiscard]] Constraint constraint_for(Instant first, Instant second) const;
  void record(Branch branch);
  void stop_recording_if_full();

  std::map<Point, Planned> plan_;
  std::array<std::uint32_t, 128> reached_{};
  Path* path_ = nullptr;
  Millis reach_ = 0;
  Millis added_delay_ = 0;
  std::uint64_t idle_turns_ = 0;
};

}  // namespace phaseloop
