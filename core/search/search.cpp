// Each run yields the runs next to it: those that share its decisions up to one, and differ there.
// Taking them fewest departures first visits every path within the bounds once.
#include "core/search/search.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/search/frontier.hpp"
#include "core/search/runner.hpp"

namespace phaseloop {
namespace {

// Runs are handed out in waves whose size never depends on the number of workers.
constexpr std::size_t wave_size = 64;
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
    frontier_.add({.key = 1});
    while (!frontier_.empty() && !halted_) run_wave();
    if (result_.stop == Stop::none && (frontier_.overflowed() || !frontier_.empty())) result_.stop = Stop::max_runs;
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

  void run_wave() {
    // Half of either allowance goes to the nearest runs, and the rest to samples of all depths.
    result_.sampled = result_.runs > bounds_.max_runs / 2 || seconds_taken() > bounds_.timeout_seconds / 2;
    std::vector<Trial> wave;
    while (!frontier_.empty() && wave.size() < std::min(wave_size, bounds_.max_runs - result_.runs)) {
      wave.push_back(result_.sampled ? frontier_.take_sample() : frontier_.take_next());
    }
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
    if (frontier_.empty()) return;
    if (result_.runs >= bounds_.max_runs) halt(Stop::max_runs);
    if (output_kept_ > most_output_kept) halt(Stop::output);
    if (hooks_.progress && !hooks_.progress(result_)) halt(Stop::enough);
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
    if (!trial.neighbours.complete && result_.stop == Stop::none) result_.stop = Stop::run_length;
    if (is_typical || !endless_) {
      for (Candidate& candidate : candidates) frontier_.add(std::move(candidate));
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
