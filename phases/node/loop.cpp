// uv_run turns the loop, and calls in here three times a turn:
//
//   on_timer     timers
//   on_prepare   pending, idle, prepare, then poll
//   on_check     check, then close
//
// The timer handle is ours alone: armed with poll's timeout before poll, and with zero after it, so
// that the timers phase comes in every turn and asks the driver's clock what is due.
#include "phases/node/loop.hpp"

#include "core/loop/simple_program.hpp"
#include "phases/node/function_task.hpp"

namespace phaseloop::node {

void Loop::on_timer() {
  Monitor& monitor = dispatcher_.monitor;
  const bool first_pass = std::exchange(first_pass_, false);
  const bool timers_first = profile().has(Switch::timers_before_liveness);
  if (monitor.stopped() || (!first_pass && !timers_first && !is_alive())) return;

  monitor.begin_turn();
  dispatcher_.clock.charge(first_pass ? Cost::enter_loop : Cost::turn);
  dispatcher_.begin_phase(Phase::timers);
  dispatcher_.clock.read(PointKind::timers_phase);
  timers_->run();

  if (monitor.stopped() || (!first_pass && timers_first && !is_alive())) return;
  arm_timer(0);
  dispatcher_.begin_phase(Phase::pending);
}

void Loop::on_prepare() {
  uv_timer_stop(timer_handle_.get());
  pending_.run();
  idle_prepare_.run(check_.keeps_loop_alive());

  const bool may_block = !idle_prepare_.is_idling() && pending_.empty() && close_.empty() && is_alive();
  const PollLimit limit{.may_block = may_block,
                        .deadline = timers_->next_deadline(),
                        .oversleeps = profile().has(Switch::poll_oversleeps)};
  const auto timeout = poll_.run(limit, *this);
  if (timeout) arm_timer(*timeout);
}

void Loop::on_check() {
  if (dispatcher_.monitor.stopped()) return;
  pending_.run_after_poll();
  check_.run();
  dispatcher_.begin_phase(Phase::close);
  arm_timer(0);
}

Loop::Loop(Driver& driver, Program& program, const Profile& profile)
    // Node follows a handled exception with an empty immediate, so that the thrower's ticks do run.
    : dispatcher_(driver, program, profile, [this] { set_immediate(returning([] {})); }),
      timers_(TimersPhase::create(
          dispatcher_, {.others_wait = [this] { return has_ready_work() || dispatcher_.driver.has_work_in_flight(); },
                        .close_handle = [this] { close_.close({}); }})),
      pending_(dispatcher_),
      idle_prepare_(dispatcher_),
      poll_(dispatcher_),
      check_(dispatcher_),
      close_(dispatcher_),
      timer_handle_(open_handle(uv_timer_init, driver.uv(), this)),
      prepare_handle_(open_handle(uv_prepare_init, driver.uv(), this)),
      check_handle_(open_handle(uv_check_init, driver.uv(), this)) {
  uv_unref(as_uv_handle(prepare_handle_.get()));
  uv_unref(as_uv_handle(check_handle_.get()));
}

Loop::~Loop() { drop_work(); }

void Loop::drop_work() {
  dispatcher_.driver.drop_work();
  timers_->drop_all();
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
  Monitor& monitor = dispatcher_.monitor;
  do {
    turn_until_idle();
    if (monitor.stopped() || !before_exit) return;
    dispatcher_.begin_phase(Phase::exit);
    dispatcher_.call_and_drain({.kind = StepKind::before_exit, .rule = Rule::before_exit}, before_exit);
  } while (is_alive());
}

void Loop::run_exit(Callback listeners) {
  if (dispatcher_.monitor.stopped()) return;
  if (dispatcher_.monitor.phase() != Phase::exit) dispatcher_.begin_phase(Phase::exit);
  const Step step{.kind = StepKind::exit, .rule = Rule::exit};
  if (dispatcher_.survived(dispatcher_.call(step, Cost::io_callback, listeners))) dispatcher_.checkpoint.run_jobs();
}

void Loop::turn_until_idle() {
  if (dispatcher_.monitor.stopped() || !is_alive()) return;
  first_pass_ = true;
  arm_timer(0);
  uv_prepare_start(prepare_handle_.get(),
                   [](uv_prepare_t* handle) noexcept { static_cast<Loop*>(handle->data)->on_prepare(); });
  uv_check_start(check_handle_.get(), [](uv_check_t* handle) noexcept {
    Loop& loop = *static_cast<Loop*>(handle->data);
    loop.on_check();
    if (loop.dispatcher_.monitor.stopped()) uv_stop(handle->loop);
  });
  uv_run(dispatcher_.driver.uv(), UV_RUN_DEFAULT);
  uv_timer_stop(timer_handle_.get());
  uv_prepare_stop(prepare_handle_.get());
  uv_check_stop(check_handle_.get());
}

void Loop::arm_timer(Millis timeout) {
  uv_timer_start(
      timer_handle_.get(), [](uv_timer_t* handle) noexcept { static_cast<Loop*>(handle->data)->on_timer(); },
      static_cast<std::uint64_t>(timeout), 0);
}

// Our own timer handle must be stopped, or libuv would count it.
bool Loop::is_alive() const {
  return !dispatcher_.monitor.stopped() &&
         (check_.keeps_loop_alive() || timers_->keeps_loop_alive() || !pending_.empty() ||
          dispatcher_.driver.keeps_loop_alive() || uv_loop_alive(dispatcher_.driver.uv()) != 0);
}

bool Loop::has_ready_work() const {
  return turns_observed_ || !check_.empty() || !pending_.empty() || close_.has_callbacks();
}

bool Loop::has_work_after_poll() const {
  const auto deadline = timers_->next_deadline();
  return has_ready_work() || (deadline && dispatcher_.chooser.within_reach(dispatcher_.clock.loop_time(), *deadline));
}

void Loop::run_callback(StepKind kind, WorkId id, Callback callback) {
  Rule rule = kind == StepKind::message ? Rule::poll_message : Rule::poll_ready;
  if (dispatcher_.monitor.phase() == Phase::pending) rule = pending_.rule();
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
