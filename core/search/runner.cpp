#include "core/search/runner.hpp"

#include <utility>

namespace phaseloop {

namespace {

// Of a run that never ends, only the first decisions are worth a try, and the tries take long.
constexpr std::size_t branches_of_endless_run = 64;

}  // namespace

TrialResult make_trial(const RunFunction& run, Trial trial, const SearchBounds& bounds) {
  while (true) {
    Path path;
    Outcome outcome = run(trial.schedule, path, bounds.jitter);
    if (!outcome.misfit || std::erase(trial.schedule, *outcome.misfit) == 0) {
      return conclude_trial(std::move(trial), std::move(outcome), std::move(path), bounds);
    }
  }
}

TrialResult conclude_trial(Trial trial, Outcome outcome, Path path, const SearchBounds& bounds) {
  TrialResult result{.schedule = std::move(trial.schedule), .outcome = std::move(outcome)};
  if (!trial.first_open_branch) {
    result.agrees_with_clock = agrees_with_clock(path);
    return result;
  }
  if (result.outcome.stop == Stop::endless_loop && path.branches.size() > branches_of_endless_run) {
    path.branches.resize(branches_of_endless_run);
  }
  if (result.outcome.is_cut_off()) path.course = {};
  result.neighbours = find_neighbours(path, *trial.first_open_branch, bounds);
  return result;
}

}  // namespace phaseloop
