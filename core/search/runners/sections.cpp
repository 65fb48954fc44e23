#include "core/search/runners/sections.hpp"

#include <cstdlib>
#include <utility>

namespace phaseloop {

bool SectionGate::reach(std::uint32_t section, Chooser& chooser, bool unfinished) {
  if (in_trial_) return unfinished && section == question_.section + 1;
  if (section == 0) chooser.keep_course(path_.course);
  while (true) {
    if (question_.section > section) return true;
    if (!can_fork_trials() || fork_trial(channel_)) break;
    question_ = TrialQuestion::read(channel_.next_question());
  }
  in_trial_ = true;
  chooser.follow(question_.trial.schedule, &path_, question_.bounds.jitter);
  return true;
}

void SectionGate::finish(Outcome outcome) {
  channel_.answer(
      trial_answer(conclude_trial(std::move(question_.trial), std::move(outcome), std::move(path_), question_.bounds)));
  if (can_fork_trials()) std::_Exit(0);
}

SectionSearch::SectionSearch(std::function<void(SectionGate&)> run, const SearchBounds& bounds)
    : runner_(WorkerPool::Server{[run = std::move(run)](const WorkerPool::Channel& channel) {
                while (true) {
                  SectionGate gate(channel);
                  run(gate);
                }
              }},
              bounds) {}

}  // namespace phaseloop
