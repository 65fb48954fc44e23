#include "core/search/runners/shared_start.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/loop/uncounted_work.hpp"

namespace phaseloop {
namespace {

// About twice what a fork costs, with the pages that it must copy.
constexpr std::clock_t slow_start = 3 * CLOCKS_PER_SEC / 1000;
// A worker's first run is slow whatever the program.
constexpr std::clock_t slow_first_start = 10 * slow_start;
// After so many, the pause is of too little use.
constexpr int most_asides_in_a_row = 32;

}  // namespace

WorkerPool::Server SharedStart::server(Run run) {
  return {[run = std::move(run)](const WorkerPool::Channel& channel) { SharedStart(run, channel).serve(); }};
}

void SharedStart::serve() {
  take_question();
  while (true) {
    Outcome outcome = run_from_the_start();
    if (stage_ == Stage::abandoned) continue;
    const std::clock_t took = UncountedWork::counted_clock() - began_;
    is_slow_ = took >= (std::exchange(last_whole_run_, took) ? slow_start : slow_first_start);
    if (outcome.misfit && std::erase(question_.trial.schedule, *outcome.misfit) > 0) continue;
    channel_.answer(trial_answer(
        conclude_trial(std::move(question_.trial), std::move(outcome), std::move(path_), question_.bounds)));
    if (is_aside_) std::_Exit(0);
    take_question();
  }
}

void SharedStart::take_question() {
  question_ = TrialQuestion::read(channel_.next_question());
  for (const Departure& departure : question_.trial.schedule) departures_.try_emplace(departure.point);
}

Outcome SharedStart::run_from_the_start() {
  stage_ = is_slow_ && !is_aside_ && can_fork_trials() ? Stage::starting : Stage::whole_run;
  began_ = UncountedWork::counted_clock();
  path_ = {};
  passed_.clear();
  const Schedule schedule = question_.trial.schedule;
  return run_(schedule, path_, question_.bounds.jitter, *this);
}

void SharedStart::watch(Chooser& chooser, Monitor& monitor, std::function<void()> on_fork) {
  chooser_ = &chooser;
  monitor_ = &monitor;
  on_fork_ = std::move(on_fork);
  chooser.before_each_point([this](Point point) {
    if (stage_ == Stage::starting) reach(point);
  });
}

void SharedStart::reach(Point point) {
  if (const auto known = departures_.find(point); known != departures_.end()) {
    const std::clock_t elapsed = known->second.emplace(UncountedWork::counted_clock() - began_);
    if (elapsed >= std::max(slow_start, last_whole_run_.value_or(0) / 2)) return pause(elapsed);
    if (std::ranges::contains(question_.trial.schedule, point, &Departure::point)) stage_ = Stage::whole_run;
  }
  passed_[point.kind] = std::max(passed_[point.kind], point.ordinal);
}

void SharedStart::pause(std::clock_t elapsed) {
  const Millis jitter = question_.bounds.jitter;
  for (int asides_in_a_row = 0; asides_in_a_row < most_asides_in_a_row; take_question()) {
    const bool starts_here = can_start_here(jitter);
    if (!starts_here && !departs_within(elapsed / 2)) break;
    asides_in_a_row = starts_here ? 0 : asides_in_a_row + 1;
    if (!fork_trial(channel_)) continue;

    is_aside_ = !starts_here;
    if (is_aside_) break;
    stage_ = Stage::fork;
    chooser_->replace_schedule(question_.trial.schedule);
    return on_fork_();
  }
  stage_ = Stage::abandoned;
  monitor_->stop(Stop::exited);
}

bool SharedStart::can_start_here(Millis jitter) const {
  const auto is_passed = [this](const Departure& departure) {
    const auto last = passed_.find(departure.point.kind);
    return last != passed_.end() && departure.point.ordinal <= last->second;
  };
  return question_.bounds.jitter == jitter && std::ranges::none_of(question_.trial.schedule, is_passed);
}

bool SharedStart::departs_within(std::clock_t span) const {
  return std::ranges::any_of(question_.trial.schedule, [&](const Departure& departure) {
    return departures_.at(departure.point).value_or(span) < span;
  });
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
