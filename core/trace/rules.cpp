#include "core/trace/rules.hpp"

#include <array>
#include <cstddef>

namespace phaseloop {
namespace {

constexpr auto rule_table = std::to_array<RuleText>({
    {Rule::main_script, "main.script", "the script runs first", "The script runs to its end before any callback."},
    {Rule::ticks_first, "checkpoint.ticks", "ticks before jobs",
     "Before the next callback, a drain runs every waiting tick, new ones included, and only then the promise jobs."},
    {Rule::jobs_after_ticks, "checkpoint.jobs", "jobs drain in order",
     "Before the next callback, a drain runs every promise job, new ones included, in the order queued."},
    {Rule::rejections_after_drain, "checkpoint.rejections", "rejections come last",
     "Rejections are reported together, once no tick or job is left."},
    {Rule::uncaught_at_once, "uncaught.at-once", "errors are reported at once",
     "An uncaught exception is reported at once, with no drain before it."},
    {Rule::phase_observed, "phase.observed", "a phase is observed",
     "An onPhase function is called as each phase begins, with no drain after it."},
    {Rule::timer_due, "timers.due", "the timer is due",
     "The timers phase runs the due timers, the list that expires first going first."},
    {Rule::timer_floor, "timers.floor", "at least 1 ms",
     "Node makes a delay under 1 ms into 1 ms, so a zero timer is a 1 ms timer."},
    {Rule::timer_same_list, "timers.list", "a list runs whole",
     "Timers of one duration share a list, which runs all its due timers before the next list starts."},
    {Rule::timer_phase_reentered, "timers.reentry", "the timers phase goes on",
     "Before libuv 1.48 a timer that falls due during the timers phase can run in that same phase."},
    {Rule::pending_next_turn, "pending.deferred", "put off to pending",
     "I/O that finished at once has its callback put off to the pending phase."},
    {Rule::pending_after_poll, "pending.after-poll", "pending follows poll",
     "Since libuv 1.44.2 pending callbacks also run straight after poll, before the check phase."},
    {Rule::poll_pool, "poll.pool", "the pool has finished",
     "Poll runs the callbacks of the pool requests that had finished when it looked."},
    {Rule::poll_ready, "poll.ready", "I/O is ready",
     "Poll runs the callbacks of the sockets and watchers that are ready, and last those of signals and children's "
     "exits."},
    {Rule::poll_message, "poll.message", "a port has a message",
     "Poll serves message ports in the order of their creation."},
    {Rule::poll_no_wait, "poll.no-wait", "nothing to wait for",
     "Poll does not block while other work is ready, or when nothing is left."},
    {Rule::poll_until_timer, "poll.until-timer", "until the next timer",
     "Poll blocks until I/O is ready or the next timer is due."},
    {Rule::poll_until_io, "poll.until-io", "until I/O is ready", "With no timer set, poll blocks until I/O is ready."},
    {Rule::check_batch, "check.batch", "immediates follow poll",
     "The check phase runs the immediates queued before it began; new ones wait a turn."},
    {Rule::check_after_throw, "check.after-throw", "no drain after a throw",
     "After an immediate throws, the check phase starts again with no drain in between."},
    {Rule::close_last_first, "close.last-first", "last closed first",
     "The close phase runs close callbacks, the last one closed first."},
    {Rule::before_exit, "exit.before", "the loop is empty", "beforeExit comes whenever nothing keeps the loop alive."},
    {Rule::exit, "exit.listeners", "exit comes last",
     "The exit listeners run last; their jobs still run, but not their ticks or timers."},
    {Rule::web_task, "task.order", "tasks run in posting order",
     "A browser runs one task at a time, and takes those of ordinary priority in the order in which they were queued."},
    {Rule::web_checkpoint, "task.microtasks", "microtasks follow each callback",
     "Whenever a callback leaves the stack empty, every microtask runs, new ones included, before any other callback."},
    {Rule::web_next_callback, "task.next-callback", "the same task goes on",
     "One task can call several listeners or observers. Microtasks run between them, and other tasks do not."},
    {Rule::web_priority, "task.priority", "priorities are strict",
     "User-blocking tasks go ahead of ordinary ones and background tasks behind, and a yield resumes first within its "
     "priority."},
    {Rule::web_input, "task.input", "input goes first",
     "The user's input overtakes the timers and messages that are waiting."},
    {Rule::web_port, "task.port", "ports take turns",
     "A port queues a task for one message at a time, so other tasks get in between its messages."},
    {Rule::web_reply, "task.reply", "a reply has arrived",
     "What another thread sends back is queued as a task when it arrives."},
    {Rule::web_rejections, "task.rejections", "rejections are reported by a task",
     "The end of a checkpoint queues one task for its unhandled rejections, which skips any that are handled by then."},
    {Rule::web_wait, "task.wait", "until a task is due",
     "With no task to run, the loop waits for the next timer, frame, reply or input."},
    {Rule::web_worker, "task.worker", "a worker runs alongside",
     "A worker has a loop of its own, which starts once its creator is free and then runs in parallel with it."},
    {Rule::web_timer, "timer.due", "the timer is due",
     "A browser runs timers by deadline, then in the order set. In Chromium, one of 32 ms or more gives way to "
     "shorter ones due up to 8 ms later."},
    {Rule::web_timer_clamped, "timer.clamp", "nested timers wait 4 ms",
     "A delay under 4 ms becomes 4 ms from the seventh timer of a chain, or in Firefox from the fifth."},
    {Rule::web_timer_batch, "timer.batch", "due timers run as a batch",
     "Firefox runs all the timers that are due in one task, for up to 4 ms or until a postTask task waits."},
    {Rule::web_timer_hidden, "timer.hidden", "hidden timers are slowed",
     "In a hidden page Chromium wakes timers once a second, and Firefox makes each one wait a second."},
    {Rule::web_frame_events, "frame.events", "events open a frame",
     "A frame begins with resize, scroll, media query, animation and fullscreen events, in that order."},
    {Rule::web_frame_callbacks, "frame.callbacks", "frame callbacks run together",
     "A frame runs the callbacks that were requested before it, all with one timestamp and no task between them."},
    {Rule::web_frame_layout, "frame.layout", "layout follows frame callbacks",
     "ResizeObserver is told of new sizes after the frame callbacks, and before the paint."},
    {Rule::web_frame_intersections, "frame.intersections", "intersections wait for a task",
     "A frame only computes intersections. A task after the paint delivers them."},
    {Rule::web_frame_paint, "frame.paint", "a paint ends the frame",
     "Only what the page holds at the end of a frame reaches the screen."},
    {Rule::web_frame_dropped, "frame.dropped", "late frames are dropped",
     "The frames that a busy page misses are dropped, and never made up."},
    {Rule::web_idle, "idle.period", "nothing else is waiting",
     "An idle callback runs when no task waits, with until the next timer or frame to use, and at most 50 ms."},
    {Rule::web_idle_timeout, "idle.timeout", "the timeout has passed",
     "Once its timeout has passed, an idle callback is queued as an ordinary task."},
    {Rule::module_in_job, "main.module", "a module runs in a job",
     "From Node 12 to 24, the body of an ES module itself runs inside a promise job."},
    {Rule::jobs_go_on, "checkpoint.no-interruption", "ticks do not interrupt jobs",
     "Once the promise jobs have begun, they all run, new ones included, before any tick that a job has queued."},
    {Rule::drain_after_batch, "checkpoint.batch", "no drain within a batch",
     "Node 10 runs a whole list of timers, or a whole batch of immediates, before any tick or job."},
    {Rule::phase_order, "loop.phases", "phases keep their order",
     "Each turn of the loop goes through timers, pending, idle, prepare, poll, check and close, in that order."},
    {Rule::unreferenced_left, "exit.unreferenced", "unreferenced work is left",
     "An unreferenced timer or immediate does not keep the loop alive, so it runs only while something else does."},
    {Rule::signal_ends, "exit.signal", "a signal ends the process",
     "A signal that has no listener ends the process at once, and no exit listener runs."},
    {Rule::message_unheard, "message.unheard", "a message needs a listener",
     "A port holds its messages until it is started, as setting onmessage does. A message that is delivered to no "
     "listener is lost."},
    {Rule::worker_thread, "thread.worker", "a worker has its own loop",
     "A worker thread runs its script in the first poll phase of a loop of its own. Its output reaches the parent as "
     "messages."},
    {Rule::check_worker_exit, "check.worker-exit", "a worker's exit comes before immediates",
     "Node hears of a worker's exit in the poll phase, or at the start of the check phase if the worker has ended "
     "since."},
});

consteval bool rules_are_in_order() {
  std::size_t index = 0;
  for (const RuleText& text : rule_table) {
    if (text.rule != static_cast<Rule>(index++)) return false;
  }
  return index == static_cast<std::size_t>(Rule::count);
}
static_assert(rules_are_in_order());

}  // namespace

std::span<const RuleText> all_rules() { return rule_table; }

const RuleText& describe(Rule rule) { return rule_table.at(static_cast<std::size_t>(rule)); }

}  // namespace phaseloop
