#pragma once

#include <algorithm>
#include <coroutine>
#include <optional>
#include <span>
#include <vector>

#include "app/commands/hunt/batches.hpp"
#include "app/commands/hunt/findings.hpp"
#include "app/commands/hunt/launcher.hpp"
#include "app/commands/hunt/task.hpp"

namespace phaseloop::app::hunt {

// The passing run against which the others are judged.
struct Baseline {
  Run run;
  bool steady_clock = false;
  Prospects prospects;
  // A hang that has been waited out once is known sooner the next time.
  bool has_hung = false;
  // How long a run has lately taken, less its delays. On a busy machine, that can be far longer than `run` took.
  Duration recent_time{};

  void note_time(const Launch& launch, const Run& other);
  [[nodiscard]] Duration usual_time() const { return std::max(run.duration, recent_time); }
  [[nodiscard]] Launch launch(Plan plan) const;
  [[nodiscard]] Plan plan_for(std::span<const Trial> trials) const;
  // None if it passed.
  [[nodiscard]] std::vector<Failure> failures_in(const Run& other) const;
};

// The runs that an inquiry waits for.
struct Wish {
  Launch launch;
  // How many it can use. It goes on as soon as it has one.
  int count = 0;
  // When the test runs that it delays, if the rest of the run may serve other inquiries.
  std::optional<Span> test_span;
};

// Follows up one failure: narrows it to one place and the least delay, and replays it. It makes no run itself. One of
// the three ways to begin leaves a wish, and `serve_inquiries` does the rest.
class Inquiry {
 public:
  Inquiry(const Launcher& launcher, const Baseline& baseline, Failure failure, const Run& failing, int stretch);
  // Its coroutines point to it.
  Inquiry(const Inquiry&) = delete;
  Inquiry& operator=(const Inquiry&) = delete;

  // `suspects` are the delays of the failing run. If the failure also comes by chance, one failing run proves little.
  void blame_one(Batch suspects, bool comes_by_chance);
  // For when none alone is to blame.
  void blame_several(Batch suspects) { steps_.emplace(find_culprits(std::move(suspects))).start(); }
  void replay_without_delay(bool steady_clock);

  [[nodiscard]] const Wish& wish() const { return wish_; }
  void stop_sharing();
  // Whether the command reports the failure and then stays, as Mocha does when a test has left a server open.
  [[nodiscard]] bool expects_lingering() const;
  // Whether the run may only have been too slow to show the failure. That is no excuse twice in a row.
  bool excuses(const Run& run);
  void go_on(std::vector<const Run*> runs);

  [[nodiscard]] const Failure& failure() const { return finding_.failure; }
  // The delay that is to blame, if one alone is.
  [[nodiscard]] const std::optional<Trial>& culprit() const { return culprit_; }
  // Whether the delays only add up to a limit that each of them keeps clear of, which is no failure.
  [[nodiscard]] bool is_pile_up() const { return is_pile_up_; }
  // As far as the inquiry has come, so also after a bound has cut it short.
  [[nodiscard]] std::optional<Finding> finding() const;

 private:
  // Ends with the runs in `runs_`.
  struct WaitForRuns : std::suspend_always {
    void await_suspend(std::coroutine_handle<> step) const { inquiry->waiting_step_ = step; }
    Inquiry* inquiry = nullptr;
  };

  WaitForRuns ask_for(Launch launch, int count, bool may_share);
  [[nodiscard]] Launch hurried(const Plan& plan) const;
  bool shows_failure(const Run& run);
  Task<bool> fails(Plan plan);
  Task<bool> keeps_failing(Plan plan);
  Batch take_own(Batch& suspects);
  Task<bool> find_culprit(Batch suspects);
  Task<bool> find_culprits(Batch suspects);
  [[nodiscard]] bool is_confirmed() const;
  Task<std::optional<Trial>> narrow(std::span<const Trial> suspects, bool known_to_fail);
  Task<Batch> narrow_together(std::span<const Trial> suspects, Batch kept);
  void describe(const Trial& trial, int delay);
  [[nodiscard]] std::vector<Plan> plans_to_confirm(const Trial& trial, int least) const;
  Task<int> least_delay(Trial trial);
  [[nodiscard]] std::string lasting_name(const Place& place) const;
  Task<bool> confirm(Plan plan, int passes_allowed);
  [[nodiscard]] bool can_afford(int runs, double share_of_time) const;

  const Launcher& launcher_;
  const Baseline& baseline_;
  const Run& failing_;
  int stretch_;
  Duration run_time_;
  // Whether a run has passed since the last that failed, which shows that no failure has left the command broken.
  bool has_recovered_ = false;
  bool is_noisy_ = false;
  bool has_excused_ = false;
  // How many delays `narrow_together` has found to be needed.
  std::size_t needed_ = 1;
  Finding finding_;
  // The best of the plans that were replayed before the present one.
  std::optional<Finding> earlier_;
  std::optional<Trial> culprit_;
  bool is_pile_up_ = false;

  // Of the test that holds all its delays, while it may share runs.
  std::optional<Span> own_span_;
  Wish wish_;
  std::vector<const Run*> runs_;
  std::coroutine_handle<> waiting_step_;
  std::optional<Task<bool>> steps_;
};

}  // namespace phaseloop::app::hunt
