#pragma once

// Searches a long run one section at a time, such as a suite one test at a time, so that the work is
// the sum over its sections and not their product. A worker makes the typical run and pauses where the
// section begins; each trial is a fork of it, which runs only that section. So what comes before,
// loading packages included, is done once.

#include <cstdint>
#include <functional>

#include "core/schedule/chooser.hpp"
#include "core/search/runners/forking_runner.hpp"

namespace phaseloop {

class SectionGate {
 public:
  explicit SectionGate(const WorkerPool::Channel& channel)
      : channel_(channel), question_(TrialQuestion::read(channel.next_question())) {}

  // The run calls this as each section begins, from 0, and must stop if it says no. A trial that has
  // `unfinished` work goes on through one more section, where that work could still do harm.
  bool reach(std::uint32_t section, Chooser& chooser, bool unfinished);
  // The run calls this when it has ended or stopped. A worker that can fork exits here.
  void finish(Outcome outcome);

 private:
  const WorkerPool::Channel& channel_;
  TrialQuestion question_;
  bool in_trial_ = false;
  Path path_;
};

class SectionSearch {
 public:
  // `run` starts a run with a chooser that has no schedule.
  SectionSearch(std::function<void(SectionGate&)> run, const SearchBounds& bounds);

  // The outcomes are of runs that end with the section. Sections must be searched in their order.
  SearchResult search(std::uint32_t section, const SearchBounds& bounds, const SearchHooks& hooks) {
    runner_.go_to_section(section);
    return phaseloop::search(runner_, bounds, hooks);
  }

 private:
  ForkingRunner runner_;
};

}  // namespace phaseloop
