// Each run yields the runs next to it: those that share its decisions up to one, and differ there.
// Taking them all visits every path within the bounds once. One is skipped only where `Coverage` shows
// that whatever can follow has been seen.
#include "core/search/search.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/loop/hash.hpp"
#include "core/search/coverage.hpp"
#include "core/search/frontier.hpp"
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

auto simplicity_of(const Schedule& schedule) {
  std::int64_t total = 0;
  for (const Departure& departure : schedule) total += std::abs(departure.amount);
  return std::tuple<std::size_t, std::int64_t, const Schedule&>(schedule.size(), total, schedule);
}

class Search {
 public:
  Search(Runner& runner, const SearchBounds& bounds, const SearchHooks& hooks)
      : bounds_(bounds), hooks_(hooks), runner_(runner), frontier_(bounds.seed) {}

  SearchResult run() {
    frontier_.add({}, Frontier::Tier::after_new_order);
    while (!halted_) run_wave();
    if (result_.stop == Stop::none && frontier_.overflowed() && !coverage_.is_covered(0)) result_.stop = Stop::max_runs;
    for (const auto& [juncture, why] : left_out_) {
      if (result_.stop == Stop::none && !coverage_.is_covered(juncture)) result_.stop = why;
    }
    if (result_.stop != Stop::none) result_.stopped_by = name_of(result_.stop);
    shrink_schedules();
    std::ranges::sort(result_.orders, {}, [](const Order& order) { return simplicity_of(order.schedule); });
    return std::move(result_);
  }

 private:
  [[nodiscard]] double seconds_taken() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

  [[nodiscard]] bool is_interrupted() const { return hooks_.interrupted && hooks_.interrupted(); }

  [[nodiscard]] std::string identify(const Outcome& outcome) const {
    return hooks_.identify ? hooks_.identify(outcome) : outcome.identity();
  }

  void halt(Stop why) {
    if (!std::exchange(halted_, true)) result_.stop = why;
  }

  std::vector<Trial> next_wave() {
    // Half of either allowance goes to the nearest runs, and the rest to samples of all depths.
    result_.sampled = result_.runs > bounds_.max_runs / 2 || seconds_taken() > bounds_.timeout_seconds / 2;
    const std::size_t runs_left = std::max<std::size_t>(bounds_.max_runs - result_.runs, 1);
    const std::size_t size = std::min(std::clamp(result_.runs / 4, smallest_wave, largest_wave), runs_left);
    std::vector<Trial> wave;
    while (!frontier_.empty() && wave.size() < size) {
      Candidate candidate = result_.sampled ? frontier_.take_sample() : frontier_.take_next();
      if (coverage_.is_covered(candidate.juncture)) continue;
      wave.push_back({.schedule = std::move(candidate.schedule), .first_open_branch = candidate.first_open_branch});
    }
    return wave;
  }

  void run_wave() {
    const std::vector<Trial> wave = next_wave();
    if (wave.empty()) return halt(result_.stop);
    if (result_.runs >= bounds_.max_runs) return halt(Stop::max_runs);
    if (output_kept_ > most_output_kept) return halt(Stop::output);
    if (result_.runs > 0 && hooks_.progress && !hooks_.progress(result_)) return halt(Stop::enough);
    // The typical run is always seen to its end.
    const auto give_up = [this] {
      return is_interrupted() || (result_.runs > 0 && seconds_taken() > bounds_.timeout_seconds);
    };
    for (std::optional<TrialResult>& result : runner_.run(wave, bounds_, give_up)) {
      if (result) {
        take_in(std::move(*result));
      } else {
        halt(is_interrupted() ? Stop::interrupted : Stop::timeout);
      }
    }
  }

  void take_in(TrialResult trial) {
    const bool is_typical = result_.runs++ == 0;
    std::vector<Candidate>& candidates = trial.neighbours.candidates;
    const Stop stop = trial.outcome.stop;
    for (Gap& gap : trial.outcome.all_gaps()) add_gap(result_.gaps, std::move(gap));
    if (trial.outcome.is_cut_off()) {
      if (!halted_) result_.stop = stop;
      if (is_typical) endless_ = true;
      const bool worth_more = is_typical && stop == Stop::endless_loop;
      candidates.resize(std::min(candidates.size(), worth_more ? neighbours_of_endless_run : 0));
    }
    const Neighbours& neighbours = trial.neighbours;
    if (neighbours.left_out != Stop::none) left_out_.emplace(neighbours.left_out_at, neighbours.left_out);
    coverage_.add(neighbours.outline.junctures);
    const bool is_new =
        orders_of_callbacks_
            .insert(fold_hash(neighbours.outline.order, std::hash<std::string>{}(identify(trial.outcome))))
            .second;
    const auto tier = is_new ? Frontier::Tier::after_new_order : Frontier::Tier::after_old_order;
    for (Candidate& candidate : candidates) {
      if ((endless_ && !is_typical) || coverage_.is_covered(candidate.juncture)) continue;
      const bool in_spin = candidate.in_spin;
      frontier_.add(std::move(candidate), in_spin ? Frontier::Tier::in_spin : tier);
    }
    tried_.insert(trial.schedule);
    keep({.outcome = std::move(trial.outcome), .schedule = std::move(trial.schedule)});
  }

  void keep(Order order) {
    const auto [known, is_new] = order_by_identity_.try_emplace(identify(order.outcome), result_.orders.size());
    if (is_new) {
      output_kept_ += order.outcome.out.size() + order.outcome.err.size();
      result_.orders.push_back(std::move(order));
    } else if (Order& kept = result_.orders[known->second];
               simplicity_of(order.schedule) < simplicity_of(kept.schedule)) {
      kept = std::move(order);
    }
  }

  // A schedule holds all that its whole path needed, which can be more than its outcome does.
  void shrink_schedules() {
    const double deadline = std::max(bounds_.timeout_seconds, seconds_taken()) + seconds_for_shrinking;
    const auto give_up = [&] { return is_interrupted() || seconds_taken() > deadline; };
    for (std::vector<Trial> shorter; !endless_ && !(shorter = shorter_schedules()).empty();) {
      for (std::optional<TrialResult>& trial : runner_.run(shorter, bounds_, give_up)) {
        if (!trial) return;
        if (!trial->agrees_with_clock || !order_by_identity_.contains(identify(trial->outcome))) continue;
        keep({.outcome = std::move(trial->outcome), .schedule = std::move(trial->schedule)});
      }
    }
  }

  std::vector<Trial> shorter_schedules() {
    std::vector<Trial> shorter;
    for (const Order& order : result_.orders) {
      for (std::size_t left_out = 0; left_out < order.schedule.size(); ++left_out) {
        Schedule schedule = order.schedule;
        schedule.erase(schedule.begin() + static_cast<std::ptrdiff_t>(left_out));
        if (tried_.insert(schedule).second) shorter.push_back({.schedule = std::move(schedule)});
      }
    }
    return shorter;
  }

  const SearchBounds& bounds_;
  const SearchHooks& hooks_;

  Runner& runner_;
  Frontier frontier_;
  Coverage coverage_;
  std::unordered_set<std::uint64_t> orders_of_callbacks_;
  // The junctures with decisions that could not be tried, and why.
  std::set<std::pair<std::uint64_t, Stop>> left_out_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  SearchResult result_;
  std::unordered_map<std::string, std::size_t> order_by_identity_;
  std::set<Schedule> tried_;
  std::size_t output_kept_ = 0;
  bool halted_ = false;
  // The typical run never ends.
  bool endless_ = false;
};

}  // namespace

SearchResult search(Runner& runner, const SearchBounds& bounds, const SearchHooks& hooks) {
  return Search(runner, bounds, hooks).run();
}

}  // namespace phaseloop
