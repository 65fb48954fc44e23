#include "phases/browser/dispatcher.hpp"

#include <array>
#include <utility>

namespace phaseloop::browser {

Dispatcher::Dispatcher(Driver& driver, Timeline& time, Script& script, const Profile& rules)
    : clock(driver.clock()),
      chooser(driver.chooser()),
      monitor(driver.monitor()),
      timeline(time),
      profile(rules),
      arrivals(time),
      deadlines(time),
      script_(script),
      checkpoint_(script, monitor, clock) {
  checkpoint_.cite_for_jobs(Rule::web_checkpoint);
}

WorkId Dispatcher::announce(StepKind kind, std::string_view label, Source source) {
  const WorkId id = monitor.new_id();
  monitor.queued({.id = id, .kind = kind, .label = label, .queue = queue_name_of(source)});
  return id;
}

void Dispatcher::post(Source source, Action task, WorkId id) {
  if (closed) return;
  if (!arrivals.empty() && !profile.any_order) arrivals.ring_due(timeline.read(PointKind::task));
  tasks.push(source, std::move(task), id);
}

AlarmId Dispatcher::post_at(Moment arrival, Source source, Action task) {
  return arrivals.add(arrival,
                      [this, source, task = std::move(task)]() mutable { tasks.push(source, std::move(task)); });
}

std::size_t Dispatcher::choose(PointKind kind, std::span<const Price> alternatives) {
  if (alternatives.size() < 2) return 0;
  const std::size_t taken = chooser.choose(kind, alternatives);
  monitor.point_reached(chooser.last_point(kind));
  return taken;
}

bool Dispatcher::departs(PointKind kind) {
  static constexpr std::array prices{Price{}, unusual};
  return choose(kind, prices) == 1;
}

bool Dispatcher::begin(const Step& step) {
  if (has_ended()) return false;
  step_ = step;
  in_step_ = true;
  monitor.begin_callback(step);
  if (monitor.stopped()) end_step();
  return in_step_;
}

// https://html.spec.whatwg.org/#clean-up-after-running-script
void Dispatcher::finish(Completion completion, Action before_jobs) {
  end_step();
  if (completion == Completion::threw) {
    // DEPARTURE: the standard has the checkpoint first, and browsers the error.
    if (!profile.error_before_jobs && step_.kind != StepKind::script)
      script_.holding_error([this] { run_checkpoint(); });
    checkpoint_.report_uncaught();
  }
  if (before_jobs) before_jobs();
  run_checkpoint();
}

void Dispatcher::begin_next_callback(std::string_view label) {
  if (std::exchange(in_step_, true)) return;
  monitor.begin_callback({.kind = step_.kind, .rule = Rule::web_next_callback, .label = label});
}

void Dispatcher::run_checkpoint() {
  end_step();
  checkpoint_.drain();
  if (!monitor.stopped()) script_.checkpoint_ended();
}

void Dispatcher::close() {
  closed = true;
  tasks.clear();
  arrivals.clear();
  deadlines.clear();
}

void Dispatcher::end_step() {
  if (std::exchange(in_step_, false)) monitor.end_step();
}

}  // namespace phaseloop::browser
