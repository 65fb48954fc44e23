#include "core/search/runners/shared_start.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/loop/uncounted_work.hpp"
#include "core/search/runners/sections.hpp"

namespace phaseloop {
namespace {

// About twice what a fork costs, with the pages that it must copy.
constexpr std::clock_t slow_start = 3 * CLOCKS_PER_SEC / 1000;
// A worker's first run is slow whatever the program.
constexpr int slow_starts_before_pausing = 2;

}  // namespace

WorkerPool::Server SharedStart::server(Run run) {
  return {[run = std::move(run)](const WorkerPool::Channel& channel) { SharedStart(run, channel).serve(); }};
}

void SharedStart::serve() {
  take_question();
  while (true) {
    Outcome outcome = run_from_the_start();
    if (stage_ == Stage::abandoned) continue;
    if (outcome.misfit && std::erase(question_.trial.schedule, *outcome.misfit) > 0) continue;
    channel_.answer(trial_answer(
        conclude_trial(std::move(question_.trial), std::move(outcome), std::move(path_), question_.bounds)));
    take_question();
  }
}

void SharedStart::take_question() {
  question_ = TrialQuestion::read(channel_.next_question());
  ++questions_;
  const auto was_left_too_soon = [this](const Departure& departure) {
    return departures_.contains(departure.point) && has_passed(departure.point);
  };
  if (std::ranges::any_of(question_.trial.schedule, was_left_too_soon)) memory_ *= 2;
  for (const Departure& departure : question_.trial.schedule) departures_[departure.point] = questions_;
}

bool SharedStart::is_in_use(Point point) const {
  const auto last = departures_.find(point);
  return last != departures_.end() && questions_ - last->second < memory_;
}

Outcome SharedStart::run_from_the_start() {
  stage_ = Stage::starting;
  began_ = UncountedWork::counted_clock();
  path_ = {};
  passed_.clear();
  const Schedule schedule = question_.trial.schedule;
  return run_(schedule, path_, question_.bounds.jitter, *this);
}

void SharedStart::watch(Chooser& chooser, Monitor& monitor, std::function<void()> on_resume) {
  chooser_ = &chooser;
  monitor_ = &monitor;
  on_resume_ = std::move(on_resume);
  chooser.before_each_point([this](Point point) {
    if (stage_ == Stage::starting) reach(point);
  });
}

void SharedStart::reach(Point point) {
  if (!is_in_use(point)) {
    pass(point);
  } else if (is_worth_pausing()) {
    pause(point);
  } else {
    stage_ = Stage::whole_run;
  }
}

bool SharedStart::is_worth_pausing() {
  const bool is_slow = UncountedWork::counted_clock() - began_ >= slow_start;
  slow_starts_in_a_row_ = is_slow ? slow_starts_in_a_row_ + 1 : 0;
  return slow_starts_in_a_row_ >= slow_starts_before_pausing;
}

void SharedStart::pause(Point point) {
  const Millis jitter = question_.bounds.jitter;
  while (is_in_use(point)) {
    if (fork_trial(channel_)) {
      stage_ = Stage::fork;
      break;
    }
    take_question();
    if (!can_start_here(jitter)) {
      stage_ = Stage::abandoned;
      monitor_->stop(Stop::exited);
      return;
    }
  }
  pass(point);
  chooser_->replace_schedule(question_.trial.schedule);
  on_resume_();
}

void SharedStart::pass(Point point) { passed_[point.kind] = std::max(passed_[point.kind], point.ordinal); }

bool SharedStart::has_passed(Point point) const {
  const auto last = passed_.find(point.kind);
  return last != passed_.end() && point.ordinal <= last->second;
}

bool SharedStart::can_start_here(Millis jitter) const {
  const auto is_passed = [this](const Departure& departure) { return has_passed(departure.point); };
  return question_.bounds.jitter == jitter && std::ranges::none_of(question_.trial.schedule, is_passed);
}

void SharedStart::finish(const Outcome& outcome) {
  // What is torn down is no part of the run.
  if (stage_ == Stage::starting) stage_ = Stage::whole_run;
  if (stage_ != Stage::fork) return;
  // The run would have been the same without the departures that it had no use for.
  std::erase_if(question_.trial.schedule,
                [this](const Departure& departure) { return !chooser_->has_used(departure); });
  Outcome fitting = outcome;
  fitting.misfit.reset();
  channel_.answer(
      trial_answer(conclude_trial(std::move(question_.trial), std::move(fitting), std::move(path_), question_.bounds)));
  std::_Exit(0);
}

}  // namespace phaseloop
