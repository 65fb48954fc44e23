#include "core/search/order_list.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace phaseloop {
namespace {

constexpr std::size_t most_looks_examined = 300;

auto simplicity_of(const Schedule& schedule) {
  std::int64_t total = 0;
  std::size_t inputs = 0;
  for (const Departure& departure : schedule) {
    total += std::abs(departure.amount);
    if (is_script_input(departure.point.kind)) ++inputs;
  }
  return std::tuple<std::size_t, std::int64_t, std::size_t, const Schedule&>(schedule.size(), total, inputs, schedule);
}

std::vector<Trial> with_each_look_delayed(const TrialResult& run) {
  std::vector<Trial> trials;
  for (const ScriptInput& input : run.neighbours.inputs) {
    if (input.point.kind != PointKind::late_look) continue;
    for (const Millis delay : PrintedTimes::trial_delays) {
      Schedule& schedule = trials.emplace_back(run.schedule).schedule;
      std::erase_if(schedule, [&input](const Departure& departure) { return departure.point == input.point; });
      schedule.push_back({.point = input.point, .amount = delay});
    }
    if (trials.size() == most_looks_examined * PrintedTimes::trial_delays.size()) break;
  }
  return trials;
}

}  // namespace

void OrderList::look_for_times(const TrialResult& run, const RunTrials& run_trials) {
  if (run.neighbours.inputs.empty() || run.outcome.is_cut_off() || contains(run.outcome)) return;
  const std::uint64_t shape = PrintedTimes::shape_of(run.outcome.out);
  if (!shapes_.contains(shape) || !examined_shapes_.insert(shape).second) return;

  std::vector<std::string> delayed;
  for (std::optional<TrialResult>& result : run_trials(with_each_look_delayed(run)))
    delayed.push_back(result ? std::move(result->outcome.out) : "");
  times_.learn(run.outcome.out, delayed);
  by_identity_.clear();
  output_kept_ = 0;
  for (Order& order : std::exchange(orders_, {})) keep(std::move(order));
}

std::string OrderList::identify(const Outcome& outcome) const {
  if (identify_) return identify_(outcome);
  const Outcome marked{.out = outcome.out,
                       .exit_code = outcome.exit_code,
                       .stop = outcome.stop,
                       .printed_times = times_.find_in(outcome.out)};
  return marked.identity();
}

void OrderList::keep(Order order) {
  order.outcome.printed_times = times_.find_in(order.outcome.out);
  const auto [known, is_new] = by_identity_.try_emplace(identify(order.outcome), orders_.size());
  if (is_new) {
    shapes_.insert(PrintedTimes::shape_of(order.outcome.out));
    output_kept_ += order.outcome.out.size() + order.outcome.err.size();
    orders_.push_back(std::move(order));
  } else if (Order& kept = orders_[known->second]; simplicity_of(order.schedule) < simplicity_of(kept.schedule)) {
    kept = std::move(order);
  }
}

void OrderList::sort() {
  std::ranges::sort(orders_, {}, [](const Order& order) { return simplicity_of(order.schedule); });
}

}  // namespace phaseloop
