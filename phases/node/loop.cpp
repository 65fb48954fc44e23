#include "phases/node/loop.hpp"

#include "core/loop/simple_program.hpp"
#include "phases/node/function_task.hpp"

namespace phaseloop::node {

// The six phases, in the order of uv_run. Each `co_await` goes back to libuv until it has come to that handle.
Turns Loop::turns() {
  Monitor& monitor = dispatcher_.monitor;
  const bool timers_before_liveness = profile().has(Switch::timers_before_liveness);

  for (bool first = true; !monitor.stopped(); first = false) {
    libuv_.arm_timer(0);
    co_await libuv_.timer();
    if (monitor.stopped() || (!first && !timers_before_liveness && !is_alive())) break;
    monitor.begin_turn();
    dispatcher_.clock.charge(first ? Cost::enter_loop : Cost::turn);

    // 1. Timers: setTimeout and setInterval.
    dispatcher_.begin_phase(Phase::timers);
    const Instant now = dispatcher_.clock.read(PointKind::timers_phase);
    file_polls_.run(now, timers_->next_deadline());
    timers_->run();
    file_polls_.run(now);
    if (monitor.stopped() || (!first && timers_before_liveness && !is_alive())) break;

    // 2. Pending: I/O that finished at once. libuv runs its own first, if the timer keeps it going.
    if (libuv_.pauses()) could_block_ = !check_.keeps_loop_alive() && pending_.empty() && close_.empty() && is_alive();
    dispatcher_.begin_phase(Phase::pending);
    libuv_.arm_timer(0);
    co_await libuv_.prepare();
    libuv_.stop_timer();
    pending_.run();

    // 3. Idle and prepare: Node's own bookkeeping.
    idle_prepare_.run(check_.keeps_loop_alive());

    // 4. Poll: waits for I/O, at most until the next timer, and runs its callbacks.
    if (const auto timeout = poll_.run(poll_limit(), libuv_.pauses())) libuv_.arm_timer(*timeout);
    co_await libuv_.check();
    if (monitor.stopped()) break;
    pending_.run_after_poll();

    // 5. Check: setImmediate.
    check_.run();

    // 6. Close: libuv calls back for the handles that were closed, on its way to the next turn's timer.
    dispatcher_.begin_phase(Phase::close);
  }
}

PollLimit Loop::poll_limit() const {
  return {.may_block = !idle_prepare_.is_idling() && pending_.empty() && close_.empty() && is_alive(),
          .deadline = file_polls_.next_deadline(timers_->next_deadline()),
          .oversleeps = profile().has(Switch::poll_oversleeps)};
}

Loop::Loop(Driver& driver, Program& program, const Profile& profile)
    // Node follows a handled exception with an empty immediate, so that the thrower's ticks do run.
    : dispatcher_(driver, program, profile, [this] { set_immediate(returning([] {})); }),
      timers_(TimersPhase::create(dispatcher_, [this] { close_.close({}); })),
      file_polls_(dispatcher_),
      pending_(dispatcher_),
      idle_prepare_(dispatcher_),
      poll_(dispatcher_),
      check_(dispatcher_),
      close_(dispatcher_),
      libuv_(driver.uv()) {
  dispatcher_.course.ask_for_queued_work([this] { return has_queued_work(); });
}

Loop::~Loop() { drop_work(); }

void Loop::drop_work() {
  dispatcher_.driver.drop_work();
  timers_->drop_all();
  file_polls_.drop_all();
  pending_.drop_all();
  check_.drop_all();
  close_.drop_all();
  dispatcher_.phase_observer = nullptr;
}

void Loop::run_main(Callback script) {
  dispatcher_.begin_phase(Phase::main);
  dispatcher_.monitor.begin_callback({.kind = StepKind::script, .rule = Rule::main_script});
  const Completion completion = script();
  dispatcher_.monitor.end_step();
  if (dispatcher_.survived(completion) || profile().has(Switch::drains_after_main_throw)) dispatcher_.drain();
}

void Loop::run(Callback before_exit) {
  while (advance(before_exit)) {
  }
}

bool Loop::advance(Callback& before_exit) {
  if (!turning_ && is_alive()) turning_.emplace(turns());
  if (turning_) {
    libuv_.run(*turning_);
    if (!turning_->has_ended()) return true;
    turning_.reset();
  }
  if (dispatcher_.monitor.stopped()) return false;
  // What is unreferenced might just have got its turn.
  dispatcher_.course.note_open_to_all();
  if (!before_exit) return false;
  dispatcher_.begin_phase(Phase::exit);
  dispatcher_.call_and_drain({.kind = StepKind::before_exit, .rule = Rule::before_exit}, before_exit);
  return is_alive();
}

PollLimit Loop::coming_poll() const {
  PollLimit limit = poll_limit();
  limit.may_block = turning_ && could_block_ && !dispatcher_.monitor.stopped();
  return limit;
}

void Loop::run_exit(Callback listeners) {
  if (dispatcher_.monitor.stopped()) return;
  if (dispatcher_.monitor.phase() != Phase::exit) dispatcher_.begin_phase(Phase::exit);
  const Step step{.kind = StepKind::exit, .rule = Rule::exit};
  if (dispatcher_.survived(dispatcher_.call(step, Cost::io_callback, listeners))) dispatcher_.checkpoint.run_jobs();
}

// Our own timer handle must be stopped, or libuv would count it.
bool Loop::is_alive() const {
  return !dispatcher_.monitor.stopped() &&
         (check_.keeps_loop_alive() || timers_->keeps_loop_alive() || file_polls_.keeps_loop_alive() ||
          !pending_.empty() || dispatcher_.driver.keeps_loop_alive() || uv_loop_alive(dispatcher_.driver.uv()) != 0);
}

bool Loop::has_queued_work() const {
  return turns_observed_ || !check_.empty() || !pending_.empty() || close_.has_callbacks() ||
         dispatcher_.driver.has_work_for_poll();
}

void Loop::run_callback(StepKind kind, WorkId id, Callback callback) {
  Rule rule = kind == StepKind::message ? Rule::poll_message : Rule::poll_ready;
  if (dispatcher_.monitor.phase() == Phase::pending) rule = pending_.rule();
  if (dispatcher_.monitor.phase() == Phase::check) rule = Rule::check_worker_exit;
  if (dispatcher_.monitor.phase() == Phase::close) rule = Rule::close_last_first;
  dispatcher_.call_and_drain({.kind = kind, .id = id, .rule = rule}, callback);
}

std::shared_ptr<Timer> Loop::set_timeout(double delay, Callback callback) {
  auto timer = std::make_shared<FunctionTask<Timer>>(std::move(callback), delay, false);
  timers_->start(*timer);
  return timer;
}

std::shared_ptr<Timer> Loop::set_interval(double period, Callback callback) {
  auto timer = std::make_shared<FunctionTask<Timer>>(std::move(callback), period, true);
  timers_->start(*timer);
  return timer;
}

std::shared_ptr<Immediate> Loop::set_immediate(Callback callback) {
  auto immediate = std::make_shared<FunctionTask<Immediate>>(std::move(callback));
  check_.queue(*immediate);
  return immediate;
}

}  // namespace phaseloop::node
