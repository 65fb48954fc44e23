#include "phases/node/poll.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::node {

void PollPhase::submit(std::string_view label, Action work, Callback done, Nanos computation, bool slow) {
  const Step step{
      .kind = StepKind::io, .id = dispatcher_.monitor.queue(StepKind::io, label, true), .rule = Rule::poll_pool};
  dispatcher_.driver.submit({
      .work = std::move(work),
      .done = [this, step, done = std::move(done)]() mutable { dispatcher_.call_and_drain(step, done); },
      .computation = computation,
      .slow = slow,
  });
}

std::optional<Millis> PollPhase::run(PollLimit limit, bool has_waited) {
  dispatcher_.begin_phase(Phase::poll);
  // V8 posts tasks of its own, such as a garbage collection. The drain after one runs what a throw has left waiting.
  if (dispatcher_.checkpoint.has_work() && dispatcher_.driver.has_work_for_poll() &&
      dispatcher_.chooser.choose_among(PointKind::engine_task, 2) == 1) {
    dispatcher_.drain();
  }
  if (dispatcher_.monitor.stopped()) return 0;
  if (dispatcher_.monitor.sink() != nullptr && !has_waited) announce(limit);
  return dispatcher_.driver.poll(limit);
}

void PollPhase::announce(PollLimit limit) {
  Monitor& monitor = dispatcher_.monitor;
  const std::size_t handles = dispatcher_.driver.open_handles();
  if (!limit.may_block) {
    monitor.poll_waits(0, Rule::poll_no_wait, handles);
  } else if (limit.deadline) {
    const Clock& clock = dispatcher_.clock;
    const Millis now = limit.oversleeps ? clock.loop_time().ms : clock.peek() / millisecond;
    monitor.poll_waits(std::max<Millis>(0, limit.deadline->ms - now), Rule::poll_until_timer, handles);
  } else {
    monitor.poll_waits(std::nullopt, Rule::poll_until_io, handles);
  }
}

}  // namespace phaseloop::node
