#include "core/search/trials.hpp"

#include <utility>

#include "core/search/runners/wire.hpp"

namespace phaseloop {

void wire_fields(auto& wire, TrialQuestion& question) {
  wire(question.trial.schedule, question.trial.first_open_branch, question.bounds, question.section);
}

void wire_fields(auto& wire, Candidate& candidate) {
  wire(candidate.schedule, candidate.first_open_branch, candidate.key, candidate.sibling_key);
}

void wire_fields(auto& wire, TestResult& test) {
  wire(test.name, test.status, test.message, test.line, test.section, test.took);
}

void wire_fields(auto& wire, Outcome& outcome) {
  wire(outcome.out, outcome.err, outcome.exit_code, outcome.stop, outcome.stopped_at, outcome.order_digest,
       outcome.misfit, outcome.tests);
}

void wire_fields(auto& wire, TrialResult& result) {
  wire(result.schedule, result.outcome, result.neighbours.candidates, result.neighbours.complete,
       result.agrees_with_clock);
}

namespace {

// Of a run that never ends, only the first decisions are worth a try, and the tries take long.
constexpr std::size_t branches_of_endless_run = 64;

std::string make_trial(const RunFunction& run, TrialQuestion question) {
  Schedule& schedule = question.trial.schedule;
  while (true) {
    Path path;
    Outcome outcome = run(schedule, path, question.bounds.jitter);
    if (!outcome.misfit || std::erase(schedule, *outcome.misfit) == 0) {
      return question.answer(std::move(outcome), std::move(path));
    }
  }
}

}  // namespace

TrialQuestion TrialQuestion::read(std::string_view bytes) { return from_wire<TrialQuestion>(bytes); }

std::string TrialQuestion::answer(Outcome outcome, Path path) const {
  TrialResult result{
      .schedule = trial.schedule, .outcome = std::move(outcome), .agrees_with_clock = agrees_with_clock(path)};
  if (result.outcome.stop == Stop::endless_loop && path.branches.size() > branches_of_endless_run) {
    path.branches.resize(branches_of_endless_run);
  }
  if (trial.first_open_branch) result.neighbours = find_neighbours(path, *trial.first_open_branch, bounds);
  return to_wire(result);
}

TrialRunner::TrialRunner(const RunFunction& run, const SearchBounds& bounds)
    : pool_([run](std::string_view question) { return make_trial(run, TrialQuestion::read(question)); }, bounds.jobs,
            std::chrono::duration<double>(bounds.stuck_seconds)) {}

TrialRunner::TrialRunner(WorkerPool::Server server, const SearchBounds& bounds)
    : pool_(std::move(server), bounds.jobs, std::chrono::duration<double>(bounds.stuck_seconds)) {}

std::vector<std::optional<TrialResult>> TrialRunner::run(std::span<const Trial> trials, const SearchBounds& bounds,
                                                         std::uint32_t section, const std::function<bool()>& give_up) {
  std::vector<std::string> questions;
  questions.reserve(trials.size());
  for (const Trial& trial : trials) {
    questions.push_back(to_wire(TrialQuestion{.trial = trial, .bounds = bounds, .section = section}));
  }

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
