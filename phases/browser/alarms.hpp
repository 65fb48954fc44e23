#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/loop/program.hpp"
#include "core/schedule/deadline_queue.hpp"
#include "phases/browser/timeline.hpp"

namespace phaseloop::browser {

using AlarmId = std::uint64_t;
inline constexpr AlarmId no_alarm = 0;

// What happens "in parallel" and then queues a task, in the order of its deadlines.
class Alarms {
 public:
  explicit Alarms(Timeline& timeline) : timeline_(timeline), entries_(timeline.chooser()) {}

  // `timeout` is a timer's, and is for `unblocked`. An alarm waits for those due within its `leeway`.
  AlarmId add(Moment deadline, Action ring, std::optional<Nanos> timeout = std::nullopt, Nanos leeway = 0);
  // The same for setTimeout and setInterval, which tell the run's course of their waits themselves.
  AlarmId add_for_timer(Moment deadline, Action ring, std::optional<Nanos> timeout = std::nullopt, Nanos leeway = 0);
  // Does nothing for one that has rung.
  void cancel(AlarmId id);
  void clear();

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::optional<Moment> first_deadline() const;
  void ring_due(Moment now);

  struct Pending {
    AlarmId id = no_alarm;
    Moment deadline;
  };
  // Those that the standard lets ring next, soonest first. A timer waits only for earlier ones whose
  // timeout is no longer: https://html.spec.whatwg.org/#run-steps-after-a-timeout, step 5.2.
  [[nodiscard]] std::vector<Pending> unblocked() const;
  void ring(AlarmId id);

 private:
  struct Entry {
    AlarmId id = no_alarm;
    std::optional<Nanos> timeout;
    Action ring;
    Nanos leeway = 0;
    WaitId wait = no_wait;
  };
  using Entries = DeadlineQueue<Entry>;

  Timeline& timeline_;
  Entries entries_;
  // Oldest first.
  std::map<AlarmId, Entries::Place> by_id_;
  AlarmId last_id_ = no_alarm;
};

}  // namespace phaseloop::browser
