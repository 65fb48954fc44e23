#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "core/loop/time.hpp"
#include "core/schedule/path.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// All chance in a run goes through here. The chooser applies a schedule's departures and, for a
// search, records the path taken. On the real clock it has neither, and only compares numbers.
class Chooser {
 public:
  Chooser() = default;
  // `path` may be null. `jitter` is the search's, and changes nothing in the run.
  explicit Chooser(const Schedule& schedule, Path* path = nullptr, Millis jitter = 0);

  // The same, from the middle of a run that has been typical so far.
  void follow(const Schedule& schedule, Path* path, Millis jitter);
  // For a run that will come to `follow`, which has to know what is being waited for by then.
  void keep_course(Course& course) { course_ = &course; }

  // For SharedStart. `listener` is called before each look at the schedule, and may replace it while it is unused.
  void before_each_point(std::function<void(Point)> listener) { listener_ = std::move(listener); }
  void replace_schedule(const Schedule& schedule);
  [[nodiscard]] bool has_used(const Departure& departure) const { return plan_.at(departure.point).used; }

  // Whether `first` is no later than `second`. Every decision that depends on time must ask this.
  bool no_later(Instant first, Instant second) {
    const bool answer = first.ms <= second.ms;
    if (path_ != nullptr && first.reading != second.reading) record_comparison(first, second, answer);
    return answer;
  }
  bool no_later(FineInstant first, FineInstant second) {
    return no_later(first.instant + (first.fraction > second.fraction ? 1 : 0), second.instant);
  }
  bool earlier(Instant first, Instant second) { return no_later(first + 1, second); }
  Instant later_of(Instant first, Instant second) { return no_later(first, second) ? second : first; }

  // Names the next point of a kind.
  Point next_point(PointKind kind) { return {.kind = kind, .ordinal = ++reached_.at(static_cast<std::size_t>(kind))}; }

  [[nodiscard]] Point last_point(PointKind kind) const {
    return {.kind = kind, .ordinal = reached_.at(static_cast<std::size_t>(kind))};
  }

  // The instant of `point`: typically `gap` after `from`, unless the schedule moves it.
  Instant place(Point point, Instant from, Spacing gap);

  // Whether `request`, which has missed `misses` polls, is in time for a poll at `now`. Within one
  // millisecond either answer is free, since either thread may be the faster.
  bool has_arrived(Point request, std::uint32_t misses, FineInstant ready, FineInstant now);

  // Picks one of several alternatives by index. The first is the typical one, and its price is zero.
  std::size_t choose(PointKind kind, std::span<const Price> alternatives);

  // The same, where each alternative but the first counts as one delay.
  std::size_t choose_among(PointKind kind, std::size_t alternatives);

  struct Look {
    Millis late = 0;
    Earliness early = Earliness::none;
  };
  // For each of the script's looks at the clock.
  Look look(bool can_wake_early, bool can_be_faster);
  // The last `count` looks were those of a busy-wait, of which the first few are as good as all.
  void note_busy_wait(std::uint32_t count);
  // For each draw of random numbers: their seed, which is 0 in the typical run.
  std::uint64_t seed_for_draw();

  // A loop that spins with nothing to show would fill the record, so only its first turns go into it.
  void note_turn(bool idle) { idle_turns_ = idle ? idle_turns_ + 1 : 0; }

  [[nodiscard]] bool is_recording() const { return path_ != nullptr; }
  // Null unless the course is being kept.
  [[nodiscard]] Course* course() const { return course_; }
  void record(CourseEvent event);
  // From here on the run depends on timing in ways that a course cannot show, so a search skips nothing.
  void abandon_course();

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
  void leave_out(Millis first, Millis second);
  // The only way to the schedule: runs that are alike up to here share their start.
  Planned* planned_at(Point point);
  void record_comparison(Instant first, Instant second, bool answer);
  [[nodiscard]] Constraint constraint_for(Instant first, Instant second) const;
  void record_branch(Branch branch);
  void record_input(ScriptInput input);
  std::int64_t pin(Point point);
  void stop_recording_if_full();

  std::map<Point, Planned> plan_;
  std::function<void(Point)> listener_;
  std::array<std::uint32_t, 128> reached_{};
  Path* path_ = nullptr;
  Course* course_ = nullptr;
  Millis jitter_ = 0;
  // The milliseconds of work and delay since the record began.
  Millis busy_ = 0;
  Millis added_delay_ = 0;
  std::uint64_t idle_turns_ = 0;
  std::uint64_t seed_ = 0;
  bool draw_recorded_ = false;
};

}  // namespace phaseloop
