#include "core/search/runners/sections.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "core/search/runners/watchdog.hpp"

namespace phaseloop {

bool SectionGate::reach(std::uint32_t section, Chooser& chooser, bool unfinished) {
  if (in_trial_) return unfinished && section == question_->section + 1;
  if (section == 0) chooser.keep_course(path_.course);
  while (true) {
    if (!question_) question_ = TrialQuestion::read(channel_.next_question());
    if (question_->section > section) return true;
    if (fork_trial(channel_)) break;
    question_.reset();
  }
  in_trial_ = true;
  chooser.follow(question_->trial.schedule, &path_, question_->bounds.jitter);
  return true;
}

bool fork_trial(const WorkerPool::Channel& channel) {
  watchdog::stop();
  const pid_t trial = fork();
  if (trial == 0) {
    channel.limit_lifetime();
    return true;
  }
  int status = -1;
  while (trial > 0 && waitpid(trial, &status, 0) < 0 && errno == EINTR) {
  }
  // The pool takes the end of this worker for the trial's crash, and starts another.
  if (status != 0) std::_Exit(1);
  return false;
}

void SectionGate::finish(Outcome outcome) {
  if (question_) {
    channel_.answer(trial_answer(
        conclude_trial(std::move(question_->trial), std::move(outcome), std::move(path_), question_->bounds)));
  }
  std::_Exit(0);
}

SectionSearch::SectionSearch(std::function<void(SectionGate&)> run, const SearchBounds& bounds)
    : runner_(WorkerPool::Server{[run = std::move(run)](const WorkerPool::Channel& channel) {
                SectionGate gate(channel);
                run(gate);
              }},
              bounds) {}

}  // namespace phaseloop
