// Each run yields the runs next to it: those that share its decisions up to one, and differ there.
// Taking them all visits every path within the bounds once. One is skipped only where `Coverage` shows
// that whatever can follow has been seen.
#include "core/search/search.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/loop/hash.hpp"
#include "core/search/coverage.hpp"
#include "core/search/frontier.hpp"
#include "core/search/order_list.hpp"
#include "core/search/probes.hpp"
#include "core/search/runner.hpp"

namespace phaseloop {
namespace {

// Runs are handed out in waves whose size never depends on the number of workers. The first are small, since each run
// may make the others needless.
constexpr std::size_t smallest_wave = 4;
constexpr std::size_t largest_wave = 64;
constexpr std::size_t neighbours_of_endless_run = 6;
constexpr double seconds_for_shrinking = 0.5;
// What a search may hold of its orders' output.
constexpr std::size_t most_output_kept = std::size_t{256} << 20U;

// Probes get one place in so many while other runs wait.
constexpr std::size_t share_of_probes = 4;

struct Wave {
  std::vector<Trial> trials;
  // For the first of them.
  std::vector<Probe> probes;
};

class Search {
 public:
  Search(Runner& runner, const SearchBounds& bounds, const SearchHooks& hooks)
      : bounds_(bounds),
        hooks_(hooks),
        runner_(runner),
        frontier_(bounds.seed),
        orders_(result_.orders, hooks.identify) {}

  SearchResult run() {
    frontier_.add({}, Frontier::Tier::after_new_order);
    while (!halted_) run_wave();
    if (result_.stop == Stop::none && frontier_.overflowed() && !coverage_.is_covered(0)) result_.stop = Stop::max_runs;
    if (result_.stop == Stop::none && probes_.overflowed()) result_.stop = Stop::max_runs;
    for (const auto& [juncture, why] : left_out_) {
      if (result_.stop == Stop::none && !coverage_.is_covered(juncture)) result_.stop = why;
    }
    if (result_.stop != Stop::none) result_.stopped_by = name_of(result_.stop);
    shrink_schedules();
    orders_.sort();
    return std::move(result_);
  }

 private:
  [[nodiscard]] double seconds_taken() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

  [[nodiscard]] bool is_interrupted() const { return hooks_.interrupted && hooks_.interrupted(); }

  void halt(Stop why) {
    if (!std::exchange(halted_, true)) result_.stop = why;
  }

  Wave next_wave() {
    // Half of either allowance goes to the nearest runs, and the rest to samples of all depths.
    result_.sampled = result_.runs > bounds_.max_runs / 2 || seconds_taken() > bounds_.timeout_seconds / 2;
    const std::size_t runs_left = std::max<std::size_t>(bounds_.max_runs - result_.runs, 1);
    const std::size_t size = std::min(std::clamp(result_.runs / 4, smallest_wave, largest_wave), runs_left);
    Wave wave;
    while (!probes_.empty() && wave.trials.size() < (frontier_.empty() ? size : size / share_of_probes)) {
      wave.probes.push_back(probes_.take());
      wave.trials.push_back(wave.probes.back().trial());
    }
    while (!frontier_.empty() && wave.trials.size() < size) {
      Candidate candidate = result_.sampled ? frontier_.take_sample() : frontier_.take_next();
      if (coverage_.is_covered(candidate.juncture) || findings_.contains(candidate.probe_finding)) continue;
      wave.trials.push_back(
          {.schedule = std::move(candidate.schedule), .first_open_branch = candidate.first_open_branch});
    }
    return wave;
  }

  std::vector<std::optional<TrialResult>> run_in_time(std::span<const Trial> trials) {
    // The typical run is always seen to its end.
    return runner_.run(trials, bounds_, [this] {
      return is_interrupted() || (result_.runs > 0 && seconds_taken() > bounds_.timeout_seconds);
    });
  }

  void run_wave() {
    const Wave wave = next_wave();
    if (wave.trials.empty()) return probes_.empty() ? halt(result_.stop) : void();
    if (result_.runs >= bounds_.max_runs) return halt(Stop::max_runs);
    if (orders_.output_kept() > most_output_kept) return halt(Stop::output);
    if (result_.runs > 0 && hooks_.progress && !hooks_.progress(result_)) return halt(Stop::enough);
    std::vector<std::optional<TrialResult>> results = run_in_time(wave.trials);
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (std::optional<TrialResult>& result = results[index]) {
        take_in(std::move(*result), index < wave.probes.size() ? &wave.probes[index] : nullptr);
      } else {
        halt(is_interrupted() ? Stop::interrupted : Stop::timeout);
      }
    }
  }

  void take_in(TrialResult trial, const Probe* probe) {
    const bool is_typical = result_.runs++ == 0;
    const Stop stop = trial.outcome.stop;
    for (Gap& gap : trial.outcome.all_gaps()) add_gap(result_.gaps, std::move(gap));
    if (trial.outcome.is_cut_off()) {
      if (!halted_) result_.stop = stop;
      if (is_typical) endless_ = true;
      const bool worth_more = is_typical && stop == Stop::endless_loop;
      std::vector<Candidate>& candidates = trial.neighbours.candidates;
      candidates.resize(std::min(candidates.size(), worth_more ? neighbours_of_endless_run : 0));
      trial.neighbours.inputs.clear();
    }
    orders_.look_for_times(trial, [this](std::span<const Trial> trials) { return run_in_time(trials); });
    const std::string identity = orders_.identify(trial.outcome);
    const std::uint64_t finding = fold_hash(trial.neighbours.outline.order, std::hash<std::string>{}(identity));
    if (probe != nullptr) {
      judge_probe(*probe, trial, identity != orders_.identify(probe->base->outcome));
      if (!findings_.contains(finding) && findings_of_probes_.insert(finding).second)
        go_on_from(trial, Frontier::Tier::after_probe, finding);
    } else if (!endless_ || is_typical) {
      // What follows a probe is kept apart, as it has less of the bounds left.
      const bool follows_probe = std::ranges::any_of(
          trial.schedule, [](const Departure& departure) { return is_script_input(departure.point.kind); });
      const bool is_new =
          !findings_.contains(finding) && (follows_probe ? findings_of_probes_ : findings_).insert(finding).second;
      go_on_from(trial, is_new ? Frontier::Tier::after_new_order : Frontier::Tier::after_old_order, 0);
    }
    tried_.insert(trial.schedule);
    orders_.keep({.outcome = std::move(trial.outcome), .schedule = std::move(trial.schedule)});
  }

  void judge_probe(const Probe& probe, const TrialResult& trial, bool made_a_difference) {
    probes_.follow_up(probe, made_a_difference);
    if (!probe.is_of_seed()) return;
    result_.seeds = std::max(result_.seeds, static_cast<int>(probe.changes.front().amount) + 1);
    if (made_a_difference && !result_.changed_by_seed) result_.changed_by_seed = trial.schedule;
  }

  void go_on_from(TrialResult& trial, Frontier::Tier tier, std::uint64_t probe_finding) {
    Neighbours& neighbours = trial.neighbours;
    if (neighbours.left_out != Stop::none) left_out_.emplace(neighbours.left_out_at, neighbours.left_out);
    coverage_.add(neighbours.outline.junctures);
    if (tier != Frontier::Tier::after_old_order) probes_.add_for(trial);
    for (Candidate& candidate : neighbours.candidates) {
      if (coverage_.is_covered(candidate.juncture)) continue;
      candidate.probe_finding = probe_finding;
      const bool in_spin = candidate.in_spin;
      frontier_.add(std::move(candidate), in_spin ? Frontier::Tier::in_spin : tier);
    }
  }

  // A schedule holds all that its whole path needed, which can be more than its outcome does.
  void shrink_schedules() {
    const double deadline = std::max(bounds_.timeout_seconds, seconds_taken()) + seconds_for_shrinking;
    const auto give_up = [&] { return is_interrupted() || seconds_taken() > deadline; };
    for (std::vector<Trial> shorter; !endless_ && !(shorter = shorter_schedules()).empty();) {
      for (std::optional<TrialResult>& trial : runner_.run(shorter, bounds_, give_up)) {
        if (!trial) return;
        if (!trial->agrees_with_clock || !orders_.contains(trial->outcome)) continue;
        orders_.keep({.outcome = std::move(trial->outcome), .schedule = std::move(trial->schedule)});
      }
    }
  }

  std::vector<Trial> shorter_schedules() {
    std::vector<Trial> shorter;
    const auto add = [&](const Schedule& schedule) {
      if (tried_.insert(schedule).second) shorter.push_back({.schedule = schedule});
    };
    for (const Order& order : result_.orders) {
      for (std::size_t left_out = 0; left_out < order.schedule.size(); ++left_out) {
        Schedule schedule = order.schedule;
        // A probe's delay is a guess, where any other is worked out.
        Departure& departure = schedule[left_out];
        const bool is_guess = departure.point.kind == PointKind::late_look && departure.amount <= longest_short_delay;
        while (is_guess && departure.amount > 1) {
          --departure.amount;
          add(schedule);
        }
        schedule.erase(schedule.begin() + static_cast<std::ptrdiff_t>(left_out));
        add(schedule);
      }
    }
    return shorter;
  }

  const SearchBounds& bounds_;
  const SearchHooks& hooks_;

  Runner& runner_;
  Frontier frontier_;
  Coverage coverage_;
  Probes probes_;
  // A finding is an order of callbacks with its outcome.
  std::unordered_set<std::uint64_t> findings_;
  std::unordered_set<std::uint64_t> findings_of_probes_;
  // The junctures with decisions that could not be tried, and why.
  std::set<std::pair<std::uint64_t, Stop>> left_out_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  SearchResult result_;
  OrderList orders_;
  std::set<Schedule> tried_;
  bool halted_ = false;
  // The typical run never ends.
  bool endless_ = false;
};

}  // namespace

SearchResult search(Runner& runner, const SearchBounds& bounds, const SearchHooks& hooks) {
  return Search(runner, bounds, hooks).run();
}

}  // namespace phaseloop
