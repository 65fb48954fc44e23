#include "core/search/runners/forking_runner.hpp"

#include <utility>

#include "core/loop/wire.hpp"

namespace phaseloop {

void wire_fields(auto& wire, TrialQuestion& question) {
  wire(question.trial.schedule, question.trial.first_open_branch, question.bounds, question.section);
}

void wire_fields(auto& wire, Candidate& candidate) {
  wire(candidate.schedule, candidate.first_open_branch, candidate.juncture, candidate.in_spin);
}

void wire_fields(auto& wire, Juncture& juncture) {
  wire(juncture.key, juncture.first_branch, juncture.opaque, juncture.possible, juncture.shown);
}

void wire_fields(auto& wire, Neighbours& neighbours) {
  wire(neighbours.candidates, neighbours.outline.junctures, neighbours.outline.order, neighbours.left_out,
       neighbours.left_out_at, neighbours.inputs, neighbours.budget_left);
}

void wire_fields(auto& wire, TestResult& test) {
  wire(test.name, test.status, test.message, test.line, test.section, test.took);
}

void wire_fields(auto& wire, Gap& gap) {
  wire(gap.kind, gap.stop, gap.what, gap.advice, gap.at, gap.section, gap.between_tests);
}

void wire_fields(auto& wire, Outcome& outcome) {
  wire(outcome.out, outcome.err, outcome.exit_code, outcome.stop, outcome.stopped_at, outcome.order_digest,
       outcome.misfit, outcome.tests, outcome.gaps, outcome.out_of_time);
}

void wire_fields(auto& wire, TrialResult& result) {
  wire(result.schedule, result.outcome, result.neighbours, result.agrees_with_clock);
}

TrialQuestion TrialQuestion::read(std::string_view bytes) { return from_wire<TrialQuestion>(bytes); }

std::string trial_answer(const TrialResult& result) { return to_wire(result); }

ForkingRunner::ForkingRunner(const RunFunction& run, const SearchBounds& bounds)
    : pool_(
          [run](std::string_view bytes) {
            TrialQuestion question = TrialQuestion::read(bytes);
            return trial_answer(make_trial(run, std::move(question.trial), question.bounds));
          },
          bounds.jobs, std::chrono::duration<double>(bounds.stuck_seconds)) {}

ForkingRunner::ForkingRunner(WorkerPool::Server server, const SearchBounds& bounds)
    : pool_(std::move(server), bounds.jobs, std::chrono::duration<double>(bounds.stuck_seconds)) {}

std::vector<std::optional<TrialResult>> ForkingRunner::run(std::span<const Trial> trials, const SearchBounds& bounds,
                                                           const std::function<bool()>& give_up) {
  std::vector<std::string> questions;
  questions.reserve(trials.size());
  for (const Trial& trial : trials) {
    questions.push_back(to_wire(TrialQuestion{.trial = trial, .bounds = bounds, .section = section_}));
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
                .outcome = {.out = answer.bytes,
                            .err = answer.errors,
                            .stop = answer.status == Status::stuck ? Stop::stuck : Stop::crashed}};
    }
  }
  return results;
}

SearchResult search(const RunFunction& run, const SearchBounds& bounds, const SearchHooks& hooks) {
  ForkingRunner runner(run, bounds);
  return search(runner, bounds, hooks);
}

}  // namespace phaseloop
