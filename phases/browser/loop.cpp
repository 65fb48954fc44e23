// One libuv timer drives everything: each time it fires, every agent takes a turn, and it is armed again with
// zero if any ran a task, or else with the time until one of them has something to do.
#include "phases/browser/loop.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::browser {
namespace {

constexpr Nanos shortest_slice = 10 * microsecond;

}  // namespace

Loop::Loop(Driver& driver, Script& script, const Profile& profile, const PageOptions& page)
    : driver_(driver),
      profile_(profile),
      page_(page),
      timeline_(driver),
      timer_handle_(open_handle(uv_timer_init, driver.uv(), this)) {
  agents_.push_back(std::make_unique<Agent>(driver, timeline_, script, profile, page, Agent::Kind::window));
}

// https://html.spec.whatwg.org/#run-a-worker
Agent& Loop::add_worker(Agent& creator, Script& script, Callback main) {
  Agent& worker =
      *agents_.emplace_back(std::make_unique<Agent>(driver_, timeline_, script, profile_, page_, Agent::Kind::worker));
  const Step step{.kind = StepKind::script,
                  .id = creator.dispatcher().announce(StepKind::script, "Worker", Source::networking),
                  .rule = Rule::web_worker};
  Action start = [&worker, step, main = std::move(main)]() mutable { worker.dispatcher().call(step, main); };
  creator.dispatcher().post(Source::networking, [this, &worker, start = std::move(start)]() mutable {
    const Moment ready =
        timeline_.place(PointKind::request, timeline_.now(), profile_.worker_start, profile_.worker_start);
    if (!worker.dispatcher().closed) worker.dispatcher().post_at(ready, Source::networking, std::move(start));
  });
  return worker;
}

void Loop::run(Callback script, InputHandler on_input) {
  on_input_ = std::move(on_input);
  expect_inputs();
  window().run_script(std::move(script));
  arm_timer(0);
  uv_run(driver_.uv(), UV_RUN_DEFAULT);
  if (!driver_.monitor().stopped()) window().rendering().paint_quietly();
}

void Loop::expect_inputs() {
  for (const Input& input : page_.inputs) {
    input_ids_.push_back(driver_.monitor().queue(StepKind::input, input.action));
    const Moment arrival = timeline_.place(PointKind::request, timeline_.now(), input.at, input.at);
    // An arrival stands for the next input, so no delay can reorder them.
    window().dispatcher().post_at(arrival, Source::input, [this] {
      const std::size_t index = inputs_done_++;
      window().dispatcher().call({.kind = StepKind::input, .id = input_ids_[index], .rule = Rule::web_input},
                                 [&] { return on_input_(page_.inputs[index]); });
    });
  }
}

void Loop::on_timer() {
  Monitor& monitor = driver_.monitor();
  if (!sleeping_until_ && !take_turns()) {
    sleeping_until_ = wakes_at();
    if (!sleeping_until_ || monitor.stopped()) return;
    monitor.slept();
    if (monitor.sink() != nullptr) {
      const Nanos wait = nanos_of(*sleeping_until_) - (driver_.clock().loop_time().ms * millisecond);
      monitor.poll_waits(std::max<Millis>(0, wait / millisecond), Rule::web_wait);
    }
  }
  const Millis timeout = sleeping_until_ ? timeline_.sleep_until(*sleeping_until_) : 0;
  if (timeout == 0) sleeping_until_.reset();
  if (!monitor.stopped()) arm_timer(timeout);
}

void Loop::arm_timer(Millis timeout) {
  if (timeout > 0) uv_update_time(driver_.uv());
  uv_timer_start(
      timer_handle_.get(), [](uv_timer_t* handle) noexcept { static_cast<Loop*>(handle->data)->on_timer(); },
      static_cast<std::uint64_t>(timeout), 0);
}

bool Loop::take_turns() {
  bool any_ran = false;
  const std::size_t outer = current_;
  for (current_ = 0; current_ < agents_.size(); ++current_) {
    if (!current().is_running() && current().take_turn(!has_workers())) any_ran = true;
  }
  current_ = outer;
  return any_ran;
}

std::optional<Moment> Loop::wakes_at() {
  std::optional<Moment> soonest;
  for (const auto& agent : agents_) {
    const std::optional<Moment> moment = agent->wakes_at();
    if (moment && (!soonest || !timeline_.no_later(*soonest, *moment))) soonest = moment;
  }
  return soonest;
}

void Loop::compute(Nanos span) {
  Clock& clock = driver_.clock();
  for (Nanos left = span; left > 0 && !driver_.monitor().stopped() && !current().dispatcher().closed;) {
    const Nanos now = nanos_of(timeline_.now());
    const Nanos slice = std::min(left, std::max(others_wake_at() - now, shortest_slice));
    clock.charge_computation(slice);
    left -= slice;
    run_others(now + slice);
  }
}

Nanos Loop::others_wake_at() const {
  Nanos soonest = Agent::never;
  for (const auto& agent : agents_) {
    if (!agent->is_running()) soonest = std::min(soonest, agent->has_work_at());
  }
  return profile_.any_order ? Agent::never : soonest;
}

// The other agents' tasks run on top of the busy script's stack, and its step is taken up again afterwards.
void Loop::run_others(Nanos now) {
  Monitor& monitor = driver_.monitor();
  if (now < others_wake_at() || monitor.stopped()) return;
  const Phase phase = monitor.phase();
  monitor.end_step();
  take_turns();
  monitor.begin_phase(phase);
  monitor.begin_microtask({.kind = StepKind::task, .rule = Rule::web_worker, .label = "the busy script"});
}

void Loop::drop_work() {
  ports_.close_all();
  for (const auto& agent : agents_) agent->close();
  on_input_ = nullptr;
}

}  // namespace phaseloop::browser
