#include "app/analysis/comparison/switch_experiments.hpp"

#include <span>

#include "bindings/run.hpp"

namespace phaseloop::app {
namespace {

using SwitchRows = std::span<const js::SwitchRow* const>;

class Experiment {
 public:
  Experiment(js::RunRequest request, const Schedule& schedule, const Closeness& closeness)
      : request_(std::move(request)), schedule_(schedule), closeness_(closeness) {}

  void flip(SwitchRows rows) {
    js::HostProfile& profile = request_.host;
    for (const js::SwitchRow* row : rows) profile.set(row->which, !profile.has(row->which));
  }

  [[nodiscard]] std::size_t closeness() const { return closeness_(js::run_script(request_, schedule_)); }

  // Flips back as many of `rows` as it can and stay at `goal`, by halves, since most switches decide nothing.
  void keep_needed(SwitchRows rows, std::size_t goal, std::vector<const js::SwitchRow*>& needed) {
    flip(rows);
    if (closeness() >= goal) return;
    flip(rows);
    if (rows.size() == 1) {
      needed.push_back(rows.front());
      return;
    }
    // The later rows go first: where two switches would each do, the table has the better known one on top.
    keep_needed(rows.subspan(rows.size() / 2), goal, needed);
    keep_needed(rows.first(rows.size() / 2), goal, needed);
  }

 private:
  js::RunRequest request_;
  const Schedule& schedule_;
  const Closeness& closeness_;
};

}  // namespace

std::vector<const js::SwitchRow*> deciding_switches(const js::RunRequest& request, const FoundOrder& order,
                                                    const js::HostProfile& target, const Closeness& closeness) {
  std::vector<const js::SwitchRow*> differing;
  for (const js::SwitchRow& row : js::all_switches()) {
    if (request.host.has(row.which) != target.has(row.which)) differing.push_back(&row);
  }
  if (differing.empty()) return {};

  Experiment experiment(request, order.schedule, closeness);
  experiment.flip(differing);
  const std::size_t goal = experiment.closeness();
  std::vector<const js::SwitchRow*> needed;
  if (goal > closeness(order.outcome)) experiment.keep_needed(differing, goal, needed);
  return {needed.rbegin(), needed.rend()};
}

}  // namespace phaseloop::app
