#include "app/commands/verify/second_look.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "app/cli/requests.hpp"
#include "bindings/run.hpp"
#include "core/search/pursuit.hpp"

namespace phaseloop::app {
namespace {

// Most orders that are within the bounds are found in far fewer.
constexpr std::size_t runs_before_widening = 100;

// Notes how far a run had got when its output stopped being the start of `wanted`.
class DivergenceWatch final : public TraceSink {
 public:
  DivergenceWatch(std::string_view wanted, Path& path) : wanted_(wanted), path_(path) {}

  void printed(int descriptor, std::string_view text) override {
    if (descriptor != 1 || came_late_by_) return;
    const bool fits = wanted_.starts_with(text.substr(0, wanted_.size()));
    if (divergence_) {
      if (fits) came_late_by_ = std::max<Millis>(0, now_ - divergence_->at);
    } else if (fits) {
      wanted_.remove_prefix(std::min(text.size(), wanted_.size()));
    } else {
      divergence_ = {.branches = path_.branches.size(), .readings = path_.readings.size(), .at = now_};
    }
  }
  void clock_read(PointKind /*kind*/, Millis time) override { now_ = time; }

  // No decision after a wrong line can mend that line, so leaving those out makes wide bounds affordable.
  void drop_later_decisions() {
    if (divergence_) path_.branches.resize(divergence_->branches);
  }
  void drop_later_readings() {
    if (divergence_) path_.readings.resize(divergence_->readings);
  }

  [[nodiscard]] std::size_t lines_left() const { return static_cast<std::size_t>(std::ranges::count(wanted_, '\n')); }
  [[nodiscard]] std::optional<Millis> came_late_by() const { return came_late_by_; }

 private:
  struct Divergence {
    std::size_t branches = 0;
    std::size_t readings = 0;
    Millis at = 0;
  };

  std::string_view wanted_;
  Path& path_;
  Millis now_ = 0;
  std::optional<Divergence> divergence_;
  std::optional<Millis> came_late_by_;
};

std::optional<Order> pursue_order(const Pattern& pattern, const js::RunRequest& request, const SearchBounds& bounds) {
  const auto run = [&](const Schedule& schedule, Path& path, Millis jitter) {
    DivergenceWatch watch(pattern.fixed_start(), path);
    Approach approach{.outcome = js::run_script(request, schedule, {.sink = &watch, .path = &path, .jitter = jitter})};
    watch.drop_later_decisions();
    watch.drop_later_readings();
    approach.came_late_by = watch.came_late_by();
    if (!pattern.fits(approach.outcome.out, approach.outcome.exit_code))
      approach.lines_missing = watch.lines_left() + 1;
    return approach;
  };
  return pursue(run, bounds);
}

std::optional<Order> search_for_order(const Pattern& pattern, const js::RunRequest& request,
                                      const SearchBounds& bounds) {
  const auto run = [&](const Schedule& schedule, Path& path, Millis jitter) {
    DivergenceWatch watch(pattern.fixed_start(), path);
    Outcome outcome = js::run_script(request, schedule, {.sink = &watch, .path = &path, .jitter = jitter});
    watch.drop_later_decisions();
    return outcome;
  };
  const auto is_wanted = [&](const Order& order) { return pattern.fits(order.outcome.out, order.outcome.exit_code); };
  const SearchResult result =
      search(run, bounds,
             {.progress = [&](const SearchResult& so_far) { return std::ranges::none_of(so_far.orders, is_wanted); }});
  const auto found = std::ranges::find_if(result.orders, is_wanted);
  return found == result.orders.end() ? std::nullopt : std::optional(*found);
}

struct Look {
  decltype(&pursue_order) find = nullptr;
  SearchBounds bounds;
};

std::vector<Look> looks_after(const Exploration& exploration, bool may_widen) {
  const auto at_least = [&](Millis jitter, int delays) {
    SearchBounds bounds = exploration.bounds;
    bounds.jitter = std::max(bounds.jitter, jitter);
    bounds.delays = std::max(bounds.delays, delays);
    bounds.max_runs = std::max(bounds.max_runs, SearchBounds{}.max_runs);
    return bounds;
  };
  const SearchBounds same = at_least(0, 0);
  const SearchBounds widest = at_least(widest_jitter, widest_delays);
  SearchBounds briefly = same;
  if (may_widen) briefly.max_runs = runs_before_widening;

  std::vector<Look> looks;
  // A pursuit's runs are made in this process, where one that got stuck could not be ended.
  const bool can_pursue = std::ranges::none_of(exploration.orders, &Outcome::is_cut_off, &FoundOrder::outcome);
  if (can_pursue && !exploration.complete()) looks.push_back({.find = pursue_order, .bounds = briefly});
  if (can_pursue && may_widen) looks.push_back({.find = pursue_order, .bounds = widest});
  if (!exploration.complete()) looks.push_back({.find = search_for_order, .bounds = same});
  if (may_widen) looks.push_back({.find = search_for_order, .bounds = widest});
  return looks;
}

}  // namespace

void take_second_look(const Exploration& exploration, bool may_widen, Tally& tally) {
  for (const auto& [find, bounds] : looks_after(exploration, may_widen)) {
    for (std::size_t index = 0; index < exploration.requests.size(); ++index) {
      const js::RunRequest& request = exploration.requests[index];
      for (const Sighting& sighting : tally.unpredicted()) {
        const auto order = find(tally.pattern_of(sighting), request, bounds);
        if (!order) continue;
        tally.add(Prediction{
            .out = order->outcome.out,
            .exit_code = sighting.exit_code,
            .schedule = order->schedule,
            .request = index,
            .token = token_for(request, order->schedule, order->outcome),
            .widened = bounds.jitter > exploration.bounds.jitter || bounds.delays > exploration.bounds.delays});
      }
    }
  }
}

}  // namespace phaseloop::app
