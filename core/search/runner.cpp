#include "core/search/runner.hpp"

#include <utility>

namespace phaseloop {

namespace {

// Of a run that never ends, only the first decisions are worth a try, and the tries take long.
constexpr std::size_t branches_of_endless_run = 64;

// A search may drop the decisions that it has no use for from the end of a path.
void end_at_last_decision(Path& path) {
  const auto is_later = [&path](std::size_t decisions) { return decisions > path.branches.size(); };
  std::erase_if(path.inputs, [&](const ScriptInput& input) { return is_later(input.branches_before); });
  if (std::erase_if(path.course.events, [&](const CourseEvent& event) { return is_later(event.branches); }) > 0)
    path.course.truncated = true;
}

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
  end_at_last_decision(path);
  result.neighbours = find_neighbours(path, *trial.first_open_branch, bounds);
  return result;
}

}  // namespace phaseloop
