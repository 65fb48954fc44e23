#include "app/analysis/long_delays.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/analysis/racing_callbacks.hpp"
#include "app/cli/interruption.hpp"

namespace phaseloop::app {
namespace {

constexpr Millis usual_stretch_of_script = 250;
// A search of the usual bounds that takes more runs, or more of the time, gives way to the long delays and starts over.
constexpr std::size_t runs_before_long_delays = 2000;
constexpr double time_before_long_delays = 0.25;
// These too are shares of --timeout.
constexpr double time_for_long_delays = 0.4;
constexpr double time_for_shrinking = 0.2;
constexpr std::size_t most_long_runs = 4000;

bool goes_wrong(const Outcome& outcome) { return outcome.exit_code != 0 && is_evidence(outcome); }

bool has_failure(const auto& found) {
  return std::ranges::any_of(found.orders, [](const auto& order) { return goes_wrong(order.outcome); });
}

class FailureSearch {
 public:
  FailureSearch(const Options& options, const js::Script& script, const HostChoice& host)
      : options_(options),
        host_(host),
        longest_(options.stretch.value_or(usual_stretch_of_script)),
        requests_(requests_for(options, script, host)) {}

  Exploration run() {
    const Interruption interruption;
    const bool stretches = longest_ > options_.bounds.jitter && options_.bounds.delays > 0;
    Exploration found = search_usual_bounds(stretches);
    if (!stretches || has_failure(found) || Interruption::happened() || found.orders.empty() ||
        !found.orders.front().outcome.exit_code) {
      return found;
    }
    const Exploration stretched = search_long_delays(longest_, time_for_long_delays);
    if (gave_way_ && !has_failure(stretched) && !Interruption::happened()) {
      Exploration again = search_usual_bounds(false);
      if (again.runs < found.runs && !has_failure(again)) {
        found.certainty = again.certainty;
      } else {
        found = std::move(again);
      }
    }
    if (!has_failure(found)) add_long_delays(found, stretched);
    return found;
  }

 private:
  [[nodiscard]] double share_of_time_taken() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count() /
           options_.bounds.timeout_seconds;
  }

  Exploration search_usual_bounds(bool gives_way) {
    SearchBounds bounds = options_.bounds;
    if (gave_way_) bounds.timeout_seconds *= std::max(0.0, 1 - share_of_time_taken());
    const auto go_on = [this, gives_way](const SearchResult& so_far) {
      const bool is_slow = share_of_time_taken() > time_before_long_delays;
      if (has_failure(so_far)) return options_.all || !is_slow;
      const bool ends =
          gives_way && (is_slow || so_far.runs > runs_before_long_delays) && so_far.orders.front().outcome.exit_code;
      gave_way_ = gave_way_ || ends;
      return !ends;
    };
    return explore(host_, requests_, bounds, {.progress = go_on});
  }

  Exploration search_long_delays(Millis longest, double share_of_time) {
    SearchBounds bounds = options_.bounds;
    bounds.jitter = longest;
    bounds.delays = 1;
    bounds.max_runs = std::min(bounds.max_runs, most_long_runs);
    bounds.timeout_seconds *= share_of_time;
    Exploration found = explore(host_, requests_, bounds,
                                {.progress = [](const SearchResult& so_far) { return !has_failure(so_far); }});
    long_runs_ += found.runs;
    return found;
  }

  static const FoundOrder& least_delayed_failure(const Exploration& found) {
    return *std::ranges::min_element(found.orders, {}, [](const FoundOrder& order) {
      return std::pair(!goes_wrong(order.outcome), total_delay(order.schedule));
    });
  }

  FoundOrder shrink(FoundOrder failure) {
    const double deadline = share_of_time_taken() + time_for_shrinking;
    while (total_delay(failure.schedule) > 0 && share_of_time_taken() < deadline && !Interruption::happened()) {
      const Exploration smaller =
          search_long_delays(total_delay(failure.schedule) - 1, deadline - share_of_time_taken());
      if (!has_failure(smaller)) break;
      failure = least_delayed_failure(smaller);
    }
    return failure;
  }

  void add_long_delays(Exploration& found, const Exploration& stretched) {
    LongDelays& result = found.long_delays.emplace(LongDelays{.longest = longest_, .all_tried = stretched.complete()});
    if (Interruption::happened()) found.certainty.note(Stop::interrupted);
    if (has_failure(stretched)) {
      found.orders.push_back(shrink(least_delayed_failure(stretched)));
      const FoundOrder& failure = found.orders.back();
      result.found_failure = true;
      if (!failure.outcome.is_cut_off())
        result.racing = racing_callbacks(found.request_of(failure),
                                         find_landmarks(found.request_of(failure), failure.schedule), {});
    }
    for (const FoundOrder& order : stretched.orders) {
      const Millis delay = total_delay(order.schedule);
      const auto is_same = [&](const FoundOrder& other) {
        return other.outcome.identity() == order.outcome.identity();
      };
      if (delay > options_.bounds.jitter && delay < result.changes_output.value_or(delay + 1) &&
          std::ranges::none_of(found.orders, is_same)) {
        result.changes_output = delay;
      }
    }
    result.runs = long_runs_;
  }

  const Options& options_;
  const HostChoice& host_;
  const Millis longest_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  const std::vector<js::RunRequest> requests_;
  bool gave_way_ = false;
  std::size_t long_runs_ = 0;
};

}  // namespace

Exploration explore_for_failures(const Options& options, const js::Script& script, const HostChoice& host) {
  return FailureSearch(options, script, host).run();
}

}  // namespace phaseloop::app
