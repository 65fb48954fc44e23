#include "app/commands/hunt/hunter.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "app/cli/text.hpp"
#include "app/commands/hunt/inquiry.hpp"
#include "app/commands/hunt/retries.hpp"
#include "app/commands/hunt/shared_runs.hpp"

namespace phaseloop::app::hunt {
namespace {

// A command that fails this often in a row with no delay always fails. A quick one gets more chances.
constexpr std::size_t fewest_first_runs = 5;
constexpr std::size_t most_first_runs = 12;
constexpr Duration shortest_first_run = std::chrono::seconds(10);
constexpr std::size_t most_cut_runs = 3;
// As a multiple of a later run.
constexpr int slowest_cold_start = 10;
constexpr int runs_kept_for_inquiries = 60;
constexpr int most_misses = 3;
constexpr int most_inquiries_into_a_failure = 3;
// The rest is kept for narrowing and replays.
constexpr double share_of_time_for_trials = 0.6;

class Hunter {
 public:
  Hunter(Launcher& launcher, int stretch) : launcher_(launcher), stretch_(stretch) {}

  HuntResult hunt() {
    try {
      if (survey()) {
        search();
        follow_up_unexplained();
        follow_up_unprovoked(unprovoked_);
      }
    } catch (const OutOfBounds& bound) {
      result_.stop = bound.stop;
    } catch (const Interrupted& interrupted) {
      if (interrupted.signal != SIGINT) throw;
      result_.stop = Stop::interrupted;
    }
    if (!result_.surveyed && !result_.breakage && !unprovoked_.empty()) note_breakage();
    result_.runs = launcher_.runs();
    for (const auto& [identity, failure] : seen_) {
      if (find_finding(identity) == nullptr && !piled_up_.contains(identity)) result_.unconfirmed.push_back(failure);
    }
    return std::move(result_);
  }

  [[nodiscard]] std::string progress() const {
    const std::string runs = "Run " + std::to_string(launcher_.runs()) + ": ";
    if (!result_.surveyed) return runs + "listing the places";
    if (is_inquiring_) return runs + "narrowing and replaying a failure";
    return runs + std::to_string(result_.tried) + " of " + count_of(result_.places, "place") + " tried, " +
           count_of(result_.findings.size(), "failure");
  }

 private:
  // What is left to do at one place.
  struct Tally {
    int untried = 0;
    bool was_reached = false;
  };

  // A run of trials that failed.
  struct Attempt {
    Run run;
    // The trials whose places it came to.
    Batch applied;
    // Those that are yet to be followed up.
    std::vector<Failure> failures;
  };

  bool survey_with(bool steady_clock) {
    Launch launch = result_.surveyed ? baseline_.launch({}) : Launch{};
    if (!result_.surveyed && !unprovoked_.empty()) launch = Baseline{.run = unprovoked_.front().first}.launch({});
    // Nothing says yet how long the command takes, but a hang must not use up the whole search.
    const bool may_cut = !launch.patience && launcher_.runs() < most_cut_runs;
    if (may_cut) {
      launch.patience = std::max(launcher_.time_left() / 4, shortest_first_run) / (launcher_.runs() == 0 ? 1 : 2);
    }
    launch.plan.steady_clock = steady_clock;
    launch.mode = Launch::Mode::survey;
    Run run = launcher_.run(launch);
    if (may_cut && run.hung()) {
      cut_runs_.emplace_back(std::move(run), steady_clock);
      return false;
    }
    if (run.log.threads == 0) {
      throw RealRunError("the command starts no Node of release 18 or later, or keeps NODE_OPTIONS from it" +
                         last_lines(run.output));
    }
    if (!run.passed()) {
      baseline_.has_hung = baseline_.has_hung || run.hung();
      unprovoked_.emplace_back(std::move(run), steady_clock);
      return false;
    }
    baseline_ = {.run = std::move(run), .steady_clock = steady_clock, .has_hung = baseline_.has_hung};
    baseline_.prospects = find_prospects(baseline_.run.log.works, stretch_);
    // Beside this run, it is clear which of those hung, and which may only have been filling a cache.
    for (auto& cut : std::exchange(cut_runs_, {})) {
      if (cut.first.duration < slowest_cold_start * baseline_.run.duration) continue;
      baseline_.has_hung = true;
      unprovoked_.push_back(std::move(cut));
    }
    result_.surveyed = true;
    result_.places = baseline_.prospects.places.size();
    return true;
  }

  // The first run fills the runner's caches, and shows how long the command takes. So the second is the better guide.
  bool survey() {
    const bool steady_clock = launcher_.has_steady_clock();
    const Duration time = launcher_.time_left();
    survey_with(false);
    if (survey_with(steady_clock)) return true;
    while (!result_.surveyed &&
           unprovoked_.size() < (launcher_.time_left() > time * 3 / 4 ? most_first_runs : fewest_first_runs)) {
      survey_with(steady_clock && (unprovoked_.empty() || unprovoked_.size() % 2 == 1));
    }
    if (!result_.surveyed) {
      note_breakage();
      Launch plain = Baseline{.run = unprovoked_.front().first}.launch({});
      plain.mode = Launch::Mode::plain;
      result_.breakage->only_under_hunt = launcher_.run(plain).passed() && launcher_.run(plain).passed();
      return false;
    }
    if (baseline_.steady_clock == steady_clock || survey_with(true)) return true;
    follow_up_unprovoked(std::span(unprovoked_).last(1));
    // It was chance, and the steady clock is still the better one to search on.
    if (result_.findings.empty()) survey_with(true);
    return true;
  }

  void note_breakage() {
    const Run& run = unprovoked_.front().first;
    result_.breakage = {
        .failure = baseline_.failures_in(run).front(), .output = run.output, .runs = unprovoked_.size()};
  }

  void search() {
    const Prospects& prospects = baseline_.prospects;
    queue_ = prospects.trials;
    tallies_.resize(prospects.places.size());
    for (const Trial& trial : queue_) ++tallies_[trial.place].untried;
    const auto time = static_cast<double>(launcher_.time_left().count()) * static_cast<double>(launcher_.jobs());
    Packing packing =
        choose_packing(prospects, static_cast<double>(baseline_.run.duration.count()), time * share_of_time_for_trials);

    retries_.emplace(baseline_.run.log.works, baseline_.prospects, stretch_);
    const Duration half_time = launcher_.time_left() / 2;
    std::vector<Attempt> failed;
    while (!queue_.empty()) {
      try_batches(packing, failed);
      if (!queue_.empty() && launcher_.time_left() > half_time && can_wait(failed)) continue;
      while (std::ranges::any_of(failed, [](const Attempt& attempt) { return !attempt.failures.empty(); })) {
        follow_up(failed);
      }
      for (const Attempt& attempt : std::exchange(failed, {})) strike_off(attempt.applied);
    }
  }

  // Makes one run for each job, and adds those that fail to `failed`.
  void try_batches(Packing& packing, std::vector<Attempt>& failed) {
    std::vector<Batch> batches;
    std::vector<Launch> launches;
    while (!queue_.empty() && batches.size() < std::clamp<std::size_t>(launcher_.runs_left(), 1, launcher_.jobs())) {
      batches.push_back(take_batch(queue_, baseline_.prospects.places, packing));
      launches.push_back(baseline_.launch(baseline_.plan_for(batches.back())));
    }
    std::vector<Run> runs = launcher_.run_all(launches);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      Run& run = runs[index];
      baseline_.note_time(launches[index], run);
      baseline_.has_hung = baseline_.has_hung || run.hung();
      packing.note_run(batches[index], static_cast<double>(run.duration.count()));
      Batch applied = sort_out(batches[index], run);
      for (const Trial& trial : retries_->longer_holds(applied, run.log)) {
        ++tallies_[trial.place].untried;
        queue_.push_back(trial);
      }
      std::vector<Failure> failures = baseline_.failures_in(run);
      for (const Failure& failure : failures) seen_.emplace(failure.identity(), failure);
      if (failures.empty()) {
        strike_off(applied);
      } else {
        failed.push_back({.run = std::move(run), .applied = std::move(applied), .failures = std::move(failures)});
      }
    }
  }

  // Failures that are followed up together share their runs, so they wait for more while the bounds are far off.
  // One that names no test may hide others.
  [[nodiscard]] bool can_wait(std::span<const Attempt> failed) const {
    return std::cmp_greater(launcher_.runs_left(), runs_kept_for_inquiries) &&
           std::ranges::all_of(failed, [&](const Attempt& attempt) {
             return !attempt.failures.front().test.empty() &&
                    launcher_.time_left() > runs_kept_for_inquiries * baseline_.usual_time();
           });
  }

  // Returns the trials whose places the run came to, and queues the others again.
  Batch sort_out(const Batch& batch, const Run& run) {
    Batch applied;
    Batch missed;
    for (const Trial& trial : batch) {
      const bool was_applied = run.log.delayed_places.contains(baseline_.prospects.places[trial.place].name());
      (was_applied ? applied : missed).push_back(trial);
    }
    for (Trial trial : missed) {
      // A failure may have ended the run early. But if nothing was delayed, the place is not a regular one.
      if (run.passed() || applied.empty()) trial.misses += applied.empty() ? most_misses - 1 : 1;
      if (trial.misses < most_misses) queue_.push_back(trial);
      if (trial.misses >= most_misses) strike_off(trial, false);
    }
    return applied;
  }

  void strike_off(const Batch& applied) {
    for (const Trial& trial : applied) strike_off(trial, true);
  }

  void strike_off(const Trial& trial, bool was_reached) {
    Tally& tally = tallies_[trial.place];
    tally.was_reached = tally.was_reached || was_reached;
    if (--tally.untried > 0) return;
    ++(tally.was_reached ? result_.tried : result_.vanished);
    if (!tally.was_reached) --result_.places;
  }

  Finding* find_finding(const std::string& identity) {
    const auto found = std::ranges::find(result_.findings, identity,
                                         [](const Finding& finding) { return finding.failure.identity(); });
    return found == result_.findings.end() ? nullptr : &*found;
  }

  Inquiry& open_inquiry(std::deque<Inquiry>& inquiries, const Failure& failure, const Run& run) {
    baseline_.has_hung = baseline_.has_hung || run.hung();
    return inquiries.emplace_back(launcher_, baseline_, failure, run, stretch_);
  }

  // Keeps what the inquiries find, even if a bound cuts them short.
  void pursue(std::deque<Inquiry>& inquiries) {
    const auto keep = [&] {
      is_inquiring_ = false;
      for (const Inquiry& inquiry : inquiries) {
        const std::optional<Finding> finding = inquiry.finding();
        Finding* known = find_finding(inquiry.failure().identity());
        if (finding && known == nullptr) result_.findings.push_back(*finding);
        if (finding && known != nullptr && finding->failed_replays > known->failed_replays) *known = *finding;
      }
    };
    is_inquiring_ = true;
    try {
      serve_inquiries(inquiries, launcher_, baseline_);
    } catch (...) {
      keep();
      throw;
    }
    keep();
  }

  bool deserves_inquiry(const std::string& identity, const Attempt& attempt) {
    const Finding* known = find_finding(identity);
    // A run with one delay needs no narrowing.
    const int allowed = most_inquiries_into_a_failure * (attempt.applied.size() == 1 ? 2 : 1);
    return (known == nullptr || !known->is_reliable()) && inquiries_[identity] < allowed;
  }

  [[nodiscard]] bool came_unprovoked(const std::string& identity) const {
    return std::ranges::any_of(unprovoked_, [&](const auto& other) {
      return std::ranges::contains(baseline_.failures_in(other.first), identity, &Failure::identity);
    });
  }

  // Follows up each failure once. If several runs show it, the later ones keep it, in case this explains nothing.
  void follow_up(std::span<Attempt> attempts) {
    std::deque<Inquiry> inquiries;
    std::vector<Attempt*> sources;
    std::set<std::string> opened;
    for (Attempt& attempt : attempts) {
      for (const Failure& failure : std::exchange(attempt.failures, {})) {
        const std::string identity = failure.identity();
        if (!deserves_inquiry(identity, attempt)) continue;
        if (!opened.insert(identity).second) {
          attempt.failures.push_back(failure);
          continue;
        }
        const bool comes_by_chance = ++inquiries_[identity] > 1 || came_unprovoked(identity);
        open_inquiry(inquiries, failure, attempt.run).blame_one(attempt.applied, comes_by_chance);
        sources.push_back(&attempt);
      }
    }
    pursue(inquiries);
    for (std::size_t index = 0; index < inquiries.size(); ++index) conclude(inquiries[index], *sources[index]);
  }

  void conclude(const Inquiry& inquiry, Attempt& attempt) {
    const std::optional<Trial>& culprit = inquiry.culprit();
    if (!culprit) {
      unexplained_.emplace(inquiry.failure().identity(), attempt);
      return;
    }
    put_last(baseline_.prospects.places[culprit->place].work->site->test);
    if (!inquiry.failure().test.empty()) return;
    // This failure may have hidden what the other delays would bring out.
    std::erase_if(attempt.applied, [&](const Trial& trial) { return trial.place == culprit->place; });
    queue_.insert(queue_.begin(), attempt.applied.begin(), attempt.applied.end());
    attempt.applied = {*culprit};
  }

  // Last, since one delay that fails a test says more than two.
  void follow_up_unexplained() {
    std::deque<Inquiry> inquiries;
    for (const auto& [identity, attempt] : unexplained_) {
      if (find_finding(identity) != nullptr) continue;
      open_inquiry(inquiries, seen_.at(identity), attempt.run).blame_several(attempt.applied);
    }
    pursue(inquiries);

    std::deque<Inquiry> without_delay;
    for (const Inquiry& inquiry : inquiries) {
      const std::string identity = inquiry.failure().identity();
      if (inquiry.is_pile_up()) piled_up_.insert(identity);
      // It keeps coming, and no delay is to blame.
      if (!inquiry.is_pile_up() && inquiries_[identity] > 1) {
        replay_without_delay(without_delay, inquiry.failure(), unexplained_.at(identity).run, baseline_.steady_clock);
      }
    }
    pursue(without_delay);
  }

  // Other tests may still hold a new failure.
  void put_last(const TestName& test) {
    std::ranges::stable_partition(
        queue_, [&](const Trial& trial) { return baseline_.prospects.places[trial.place].work->site->test != test; });
  }

  void follow_up_unprovoked(std::span<const std::pair<Run, bool>> runs) {
    // A token on the steady clock is the surer, so that goes first.
    for (const bool clock : {true, false}) {
      std::deque<Inquiry> inquiries;
      for (const auto& [run, steady_clock] : runs) {
        if (steady_clock != clock) continue;
        for (const Failure& failure : baseline_.failures_in(run)) replay_without_delay(inquiries, failure, run, clock);
      }
      pursue(inquiries);
    }
  }

  void replay_without_delay(std::deque<Inquiry>& inquiries, const Failure& failure, const Run& run, bool steady_clock) {
    seen_.emplace(failure.identity(), failure);
    if (find_finding(failure.identity()) != nullptr) return;
    if (!replayed_.emplace(failure.identity(), steady_clock).second) return;
    open_inquiry(inquiries, failure, run).replay_without_delay(steady_clock);
  }

  Launcher& launcher_;
  int stretch_;
  Baseline baseline_;
  // Runs that failed with no delay to blame, and whether on the steady clock.
  std::vector<std::pair<Run, bool>> unprovoked_;
  std::vector<std::pair<Run, bool>> cut_runs_;
  std::vector<Trial> queue_;
  std::vector<Tally> tallies_;
  std::optional<RetryFinder> retries_;
  // These go by a failure's identity.
  std::map<std::string, Attempt> unexplained_;
  std::map<std::string, Failure> seen_;
  std::map<std::string, int> inquiries_;
  std::set<std::pair<std::string, bool>> replayed_;
  // Failures that come from many delays in one run adding up, as to a deadline that each of them keeps clear of.
  std::set<std::string> piled_up_;
  bool is_inquiring_ = false;
  HuntResult result_;
};

}  // namespace

HuntResult hunt_for_failures(Launcher& launcher, int stretch,
                             const std::function<void(const std::string&)>& show_progress) {
  Hunter hunter(launcher, stretch);
  launcher.meanwhile = [&] { show_progress(hunter.progress()); };
  HuntResult result = hunter.hunt();
  launcher.meanwhile = nullptr;
  return result;
}

}  // namespace phaseloop::app::hunt
