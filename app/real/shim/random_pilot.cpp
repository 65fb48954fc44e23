#include <cstdlib>
#include <ctime>

#include "app/real/shim/pilot.hpp"
#include "app/real/shim/pool_gate.hpp"

namespace phaseloop::shim {
namespace {

constexpr int max_stalls = 3;
// More than any step of Node's own takes, so it is the script that computes.
constexpr Nanoseconds longest_runtime_step = 15 * millisecond;

class RandomPilot final : public Pilot {
 public:
  void start(unsigned seed) {
    state_ = seed * 2654435761U;
    stalls_left_ = pick(max_stalls + 1);
    stall_odds_ = 3 << pick(3);
    pool_is_erratic_ = pick(3) != 0;
  }

  Nanoseconds read_clock(Reader reader, Nanoseconds now) override {
    now += read_cost + long_computation();
    // A stall changes nothing before the first timer is set.
    if (timer_was_set_ && stalls_left_ > 0 && pick(stall_odds_) == 0) {
      --stalls_left_;
      now += millisecond;
    }
    timer_was_set_ = timer_was_set_ || reader == Reader::node;
    return now;
  }

  void after_submission() override {
    if (pool_is_erratic_ && pick(3) == 0) complete_any();
  }

  void before_poll() override {
    while (!pool_gate::held().empty() && !(pool_is_erratic_ && pick(3) == 0)) complete_any();
  }

  bool holds_pool_until(Nanoseconds deadline, Nanoseconds now) override {
    const auto stalls = static_cast<int>((deadline - now) / millisecond);
    if (stalls > stalls_left_ || pick(2) == 0) return false;
    stalls_left_ -= stalls;
    return true;
  }

 private:
  int pick(int count) { return (rand_r(&state_) >> 8) % count; }

  void complete_any() {
    const auto held = pool_gate::held();
    if (held.empty()) return;
    const int index = pool_is_erratic_ && pick(3) == 0 ? pick(static_cast<int>(held.size())) : 0;
    pool_gate::complete(held[static_cast<std::size_t>(index)]);
  }

  // No machine is so fast that a script which blocks by counting takes no time.
  Nanoseconds long_computation() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    const Nanoseconds before = cpu_time_;
    cpu_time_ = nanoseconds_of(used);
    const Nanoseconds spent = cpu_time_ - before;
    return timer_was_set_ && spent > longest_runtime_step ? spent : 0;
  }

  unsigned state_ = 0;
  int stalls_left_ = 0;
  int stall_odds_ = 1;
  bool pool_is_erratic_ = false;
  bool timer_was_set_ = false;
  Nanoseconds cpu_time_ = 0;
};

}  // namespace

Pilot& random_pilot(unsigned seed) {
  static constinit RandomPilot pilot;
  pilot.start(seed);
  return pilot;
}

}  // namespace phaseloop::shim
