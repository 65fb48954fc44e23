#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "core/driver/clock.hpp"
#include "core/driver/costs.hpp"
#include "core/loop/monitor.hpp"
#include "core/schedule/chooser.hpp"

namespace phaseloop {

// When every run on the virtual clock starts: 2026-01-01T00:00:00Z.
inline constexpr Nanos virtual_epoch = 1'767'225'600'000 * millisecond;

// The computation charged before each look at the clock. A traced run plays back the untraced run's
// log, so that its probes take no time.
struct ComputationLog {
  struct Entry {
    std::uint64_t look = 0;
    Nanos span = 0;
  };
  std::vector<Entry> entries;
  // Those of the threads that this one started.
  std::list<ComputationLog> threads;
};

// A clock that moves only by the typical cost of the work done and by the schedule's departures.
// Departures are whole milliseconds, so they leave the fraction, and every later gap, as it was.
class VirtualClock final : public Clock {
 public:
  VirtualClock(const CostTable& costs, Chooser& chooser, Monitor& monitor);

  Instant read(PointKind kind) override;
  [[nodiscard]] Instant loop_time() const override { return loop_time_; }
  Nanos elapsed() override { return show_time(true); }
  Nanos stamp() override { return show_time(false); }
  [[nodiscard]] Nanos started_at() const override;

  [[nodiscard]] bool counts_work() const override { return true; }
  void charge(Cost cost) override { charge_runtime(next_cost(cost)); }
  void charge_runtime(Nanos span) override { runtime_ += span; }
  void charge_computation(Nanos span) override;
  void charge_sleep(Nanos span) override { rigid_ += span; }

  [[nodiscard]] Nanos computation_slice() const override { return millisecond; }
  Nanos next_cost(Cost cost) override;
  FineInstant present() override;
  FineInstant place(PointKind kind, FineInstant from, Nanos typical, Nanos least) override {
    return place_after(chooser_.next_point(kind), from, typical, least);
  }
  Millis wait_until(FineInstant moment) override {
    wake_at(moment + next_cost(Cost::wake));
    return 0;
  }
  void block(Nanos span) override { charge_sleep(span); }

  // The race point at which something that starts at `from` ends: `typical` later, `least` at best.
  FineInstant place_after(Point point, FineInstant from, Nanos typical, Nanos least);
  // Sleeps whole milliseconds, as poll does, from the present to `deadline`, and reads the clock.
  Instant sleep_until(Instant deadline);
  // Sleeps until `moment`, if that is still to come, and reads the clock.
  Instant wake_at(FineInstant moment);

  [[nodiscard]] Nanos peek() const override { return nanos_of(latest_) + unread() + unlogged_; }

  // For the clock of a new thread.
  void branch_from(VirtualClock& parent, FineInstant start);
  [[nodiscard]] const CostTable& costs() const { return costs_; }

  void record_computation(ComputationLog& log) { recording_ = &log; }
  void replay_computation(const ComputationLog& log) { replaying_ = &log; }

 private:
  void look();
  Nanos show_time(bool is_race_point);
  std::optional<Nanos> depart_at_look();
  Instant update_loop_time(PointKind kind, Instant from);
  Instant advance(PointKind kind, Instant from);
  void settle();
  [[nodiscard]] Nanos unread() const { return runtime_ + computation_ + rigid_; }

  const CostTable& costs_;
  Chooser& chooser_;
  Monitor& monitor_;
  std::bitset<static_cast<std::size_t>(Cost::count)> paid_once_;

  Instant loop_time_;
  FineInstant latest_;
  // Work since `latest_`, by how much of it a faster machine would save.
  Nanos runtime_ = 0;
  Nanos computation_ = 0;
  Nanos rigid_ = 0;

  Nanos last_elapsed_ = 0;
  std::uint64_t reads_in_a_row_ = 0;
  std::uint64_t output_at_last_read_ = 0;
  Nanos spun_ = 0;
  std::uint32_t points_in_a_row_ = 0;
  // Since the script last looked: when the loop woke for a timer, and by how much a faster machine would have set its
  // first timer sooner.
  std::optional<Millis> woke_at_;
  Millis first_timer_sooner_ = 0;

  std::uint64_t looks_ = 0;
  Nanos unlogged_ = 0;
  ComputationLog* recording_ = nullptr;
  const ComputationLog* replaying_ = nullptr;
  std::size_t replayed_ = 0;
  std::size_t threads_replayed_ = 0;
};

}  // namespace phaseloop
