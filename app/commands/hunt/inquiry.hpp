#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/commands/hunt/batches.hpp"
#include "app/commands/hunt/findings.hpp"
#include "app/commands/hunt/launcher.hpp"

namespace phaseloop::app::hunt {

// The passing run against which the others are judged.
struct Baseline {
  Run run;
  bool steady_clock = false;
  Prospects prospects;
  // A hang that has been waited out once is known sooner the next time.
  bool has_hung = false;

  [[nodiscard]] Launch launch(Plan plan) const;
  [[nodiscard]] Plan plan_for(std::span<const Trial> trials) const;
  // None if it passed.
  [[nodiscard]] std::vector<Failure> failures_in(const Run& other) const;
};

// Follows up one failure: narrows it to one place and the least delay, and replays it.
class Inquiry {
 public:
  Inquiry(Launcher& launcher, const Baseline& baseline, Failure failure, const Run& failing, int stretch);

  // For a failure that also comes by chance. One failing run then proves little.
  void allow_for_chance() { is_noisy_ = true; }

  // `suspects` are the delays of the failing run. Returns the one that is to blame, if one alone is.
  std::optional<Trial> blame(std::span<const Trial> suspects);
  // For when none alone is. Returns false if the delays only add up to a limit that each of them keeps clear of,
  // which is no failure.
  bool blame_several(std::span<const Trial> suspects);
  void replay_without_delay(bool steady_clock);

  // As far as the inquiry has come, so also after a bound has cut it short.
  [[nodiscard]] std::optional<Finding> finding() const;

 private:
  [[nodiscard]] Launch hurried(const Plan& plan) const;
  bool shows_failure(const Run& run);
  bool fails(const Plan& plan) { return shows_failure(launcher_.run(hurried(plan))); }
  bool keeps_failing(const Plan& plan) { return fails(plan) && (!is_noisy_ || fails(plan)); }
  [[nodiscard]] bool is_confirmed() const;
  std::optional<Trial> narrow(std::span<const Trial> suspects, bool known_to_fail);
  Batch narrow_together(std::span<const Trial> suspects, const Batch& kept);
  void describe(const Trial& trial, int delay);
  [[nodiscard]] std::vector<Plan> plans_to_confirm(const Trial& trial, int least) const;
  int least_delay(const Trial& trial);
  [[nodiscard]] std::string lasting_name(const Place& place) const;
  void confirm(const Plan& plan, int passes_allowed);
  [[nodiscard]] bool can_afford(int runs, double share_of_time) const;

  Launcher& launcher_;
  const Baseline& baseline_;
  const Run& failing_;
  int stretch_;
  Duration run_time_;
  // Whether a run has passed since the last that failed, which shows that no failure has left the command broken.
  bool has_recovered_ = false;
  bool is_noisy_ = false;
  // How many delays `narrow_together` has found to be needed.
  std::size_t needed_ = 1;
  Finding finding_;
  // The best of the plans that were replayed before the present one.
  std::optional<Finding> earlier_;
};

}  // namespace phaseloop::app::hunt
