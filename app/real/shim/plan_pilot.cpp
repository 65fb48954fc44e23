#include <algorithm>
#include <cstdlib>

#include "app/real/shim/pilot.hpp"
#include "app/real/shim/pool_gate.hpp"

namespace phaseloop::shim {
namespace {

// After so many reads in a row that the plan did not foresee, the run has left it for good.
constexpr int most_misfits = 1000;

// A real run can take more or fewer turns than the virtual one, but Node's own clock reads follow from the script.
// So each of those finds its place in the plan again, and any other read only fits the next event or does not.
class PlanPilot final : public Pilot {
 public:
  void start(const char* plan) { next_ = plan; }

  Nanoseconds read_clock(Reader reader, Nanoseconds now) override {
    if (reader == Reader::node) {
      while (!ended() && !comes_next(Reader::node)) pass_event();
    }
    if (!comes_next(reader)) {
      if (++misfits_ == most_misfits) next_ = "";
      return now + read_cost;
    }
    misfits_ = 0;
    if (origin_ == 0) origin_ = ((now / millisecond) + 1 - next_number()) * millisecond;
    const Nanoseconds planned = next_time();
    pass_event();
    return std::max(now, planned);
  }

  void after_submission() override {}

  void before_poll() override {
    while (*next_ == completion) pass_event();
    while (ended() && !pool_gate::held().empty()) pool_gate::complete(pool_gate::held().front());
  }

  bool holds_pool_until(Nanoseconds deadline, Nanoseconds /*now*/) override {
    return comes_next(Reader::wake) && next_time() + millisecond > deadline;
  }

 private:
  [[nodiscard]] bool ended() const { return *next_ == '\0'; }
  [[nodiscard]] bool comes_next(Reader reader) const { return *next_ == static_cast<char>(reader); }
  [[nodiscard]] long next_number() const { return strtol(next_ + 1, nullptr, 10); }
  [[nodiscard]] Nanoseconds next_time() const { return origin_ + (next_number() * millisecond); }

  void pass_event() {
    if (*next_ == completion) pool_gate::complete(static_cast<int>(next_number()));
    ++next_;
    while (*next_ >= '0' && *next_ <= '9') ++next_;
  }

  const char* next_ = "";
  // When the virtual run's time began, on the shim's clock.
  Nanoseconds origin_ = 0;
  int misfits_ = 0;
};

}  // namespace

Pilot& plan_pilot(const char* plan) {
  static constinit PlanPilot pilot;
  pilot.start(plan);
  return pilot;
}

}  // namespace phaseloop::shim
