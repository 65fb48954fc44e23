#pragma once

#include <utility>

#include "core/driver/driver.hpp"
#include "core/loop/checkpoint.hpp"
#include "phases/node/profile.hpp"

namespace phaseloop::node {

using PhaseObserver = Function<Completion(Phase)>;

// What every phase needs in order to call into the program and to drain after it.
struct Dispatcher {
  Dispatcher(Driver& outside, Program& program, const Profile& rules, Action after_uncaught)
      : driver(outside),
        clock(outside.clock()),
        chooser(outside.chooser()),
        course(outside.course()),
        monitor(outside.monitor()),
        profile(rules),
        checkpoint(program, monitor, clock, std::move(after_uncaught)) {}

  void begin_phase(Phase phase) {
    monitor.begin_phase(phase);
    if (phase_observer) show_phase(phase);
  }

  // One step, with no drain after it. An error is left for the caller to report.
  template <typename Callable>
  Completion call(const Step& step, Cost cost, Callable&& function) {
    clock.charge(cost);
    monitor.begin_callback(step);
    const Completion completion = monitor.stopped() ? Completion::returned : std::forward<Callable>(function)();
    monitor.end_step();
    return completion;
  }

  // Reports the error, if there was one, and says whether all went well.
  bool survived(Completion completion) {
    if (completion == Completion::threw) checkpoint.report_uncaught();
    return completion == Completion::returned;
  }

  bool drain() { return survived(checkpoint.drain()); }

  // Node's MakeCallback: one step and its drain. A callback that throws leaves its ticks for the next drain.
  template <typename Callable>
  void call_and_drain(const Step& step, Callable&& function) {
    if (!monitor.stopped() && survived(call(step, Cost::io_callback, std::forward<Callable>(function)))) drain();
  }

  Driver& driver;
  Clock& clock;
  Chooser& chooser;
  CourseRecorder& course;
  Monitor& monitor;
  const Profile profile;
  Checkpoint checkpoint;
  PhaseObserver phase_observer;

 private:
  void show_phase(Phase phase) {
    if (monitor.stopped()) return;
    // To the digest and the clock it is no callback, so watching changes no order.
    monitor.begin_microtask({.kind = StepKind::observer, .rule = Rule::phase_observed});
    const Completion completion = phase_observer(phase);
    monitor.end_step();
    survived(completion);
  }
};

}  // namespace phaseloop::node
