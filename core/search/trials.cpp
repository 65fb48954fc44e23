#include "core/search/trials.hpp"

#include <string>
#include <utility>

#include "core/search/wire.hpp"

namespace phaseloop {

void wire_fields(auto& wire, Trial& trial) { wire(trial.schedule, trial.first_open_branch); }

void wire_fields(auto& wire, Candidate& candidate) {
  wire(candidate.schedule, candidate.first_open_branch, candidate.key, candidate.sibling_key);
}

void wire_fields(auto& wire, TrialResult& result) {
  wire(result.schedule, result.outcome, result.neighbours.candidates, result.neighbours.complete);
}

namespace {

// Of a run that never ends, only the first decisions are worth a try, and the tries take long.
constexpr std::size_t branches_of_endless_run = 64;

TrialResult make_trial(const RunFunction& run, const SearchBounds& bounds, Trial trial) {
  Path path;
  Outcome outcome = run(trial.schedule, path, bounds.jitter);
  while (outcome.misfit && std::erase(trial.schedule, *outcome.misfit) > 0) {
    path = {};
    outcome = run(trial.schedule, path, bounds.jitter);
  }
  TrialResult result{.schedule = std::move(trial.schedule), .outcome = std::move(outcome)};
  if (!trial.first_open_branch) return result;
  if (result.outcome.stop == Stop::endless_loop && path.branches.size() > branches_of_endless_run) {
    path.branches.resize(branches_of_endless_run);
  }
  result.neighbours = find_neighbours(path, *trial.first_open_branch, bounds);
  return result;
}

}  // namespace

TrialRunner::TrialRunner(const RunFunction& run, const SearchBounds& bounds)
    : pool_(
          [&run, &bounds](std::string_view trial) { return to_wire(make_trial(run, bounds, from_wire<Trial>(trial))); },
          bounds.jobs, std::chrono::duration<double>(bounds.stuck_seconds)) {}

std::vector<std::optional<TrialResult>> TrialRunner::run(std::span<const Trial> trials,
                                                         const std::function<bool()>& give_up) {
  std::vector<std::string> questions;
  questions.reserve(trials.size());
  for (const Trial& trial : trials) questions.push_back(to_wire(trial));

  using Status = WorkerPool::Answer::Status;
  std::vector<std::optional<TrialResult>> results;
  for (const WorkerPool::Answer& answer : pool_.ask(questions, give_up)) {
    const Trial& trial = trials[results.size()];
    std::optional<TrialResult>& result = results.emplace_back();
    if (answer.status == Status::answered) {
      result = from_wire<TrialResult>(answer.bytes);
    } else if (answer.status != Status::unanswered) {
      result = {.schedule = trial.schedule,
                .outcome = {.stop = answer.status == Status::stuck ? Stop::stuck : Stop::crashed}};
    }
  }
  return results;
}

}  // namespace phaseloop
