#include "phases/node/threads.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::node {
namespace {

// How far a thread may get ahead of one that it holds up, before the rest go on regardless.
constexpr Nanos longest_lead = 200 * millisecond;
// How long a waiter that holds up another thread hopes to be woken by the rest.
constexpr Nanos longest_hope = 5000 * millisecond;

}  // namespace

Threads::Threads(Thread& main) : main_driver_(main.driver()), chooser_(main_driver_.chooser()), main_(&main) {
  add(main);
  main.on_stack_ = true;
}

void Threads::add(Thread& thread) {
  thread.loop().take_turns();
  living_.push_back(&thread);
}

void Threads::run() {
  living_.front()->on_stack_ = false;
  while (!living_.empty()) {
    if (!step(std::nullopt)) main_driver_.monitor().stop(Stop::waits_forever);
  }
}

void Threads::run_others(Thread& busy) {
  const FineInstant now = busy.driver().clock().present();
  const FineInstant horizon = *horizon_for(busy, now);
  while (!busy.driver().monitor().stopped() && step(horizon)) {
  }
  if (nanos_of(now) - nanos_of(horizon) < longest_lead) return;
  while (!busy.driver().monitor().stopped() && step(now)) has_lost_order_ = true;
}

Threads::Waited Threads::wait(Thread& waiter, std::optional<Nanos> timeout, bool can_be_woken) {
  Clock& clock = waiter.driver().clock();
  waiter.waiting_ = true;
  waiter.woken_ = false;
  waiter.waits_until_ = timeout.transform([&clock](Nanos span) { return clock.present() + span; });
  const auto next_horizon = [&]() -> std::optional<FineInstant> {
    if (!can_be_woken) return horizon_for(waiter, waiter.waits_until_);
    if (timeout) return waiter.waits_until_;
    return horizon_for(waiter, std::nullopt).transform([](FineInstant held_up) { return held_up + longest_hope; });
  };
  std::optional<FineInstant> horizon;
  while (!waiter.woken_ && !waiter.driver().monitor().stopped()) {
    if (!horizon || !can_be_woken) horizon = next_horizon();
    if (!step(horizon)) break;
  }
  waiter.waiting_ = false;

  if (waiter.driver().monitor().stopped()) return Waited::timed_out;
  if (!waiter.waits_until_) {
    if (!horizon) main_driver_.monitor().stop(Stop::waits_forever);
    return Waited::stuck;
  }
  clock.block(std::max<Nanos>(0, nanos_of(*waiter.waits_until_) - nanos_of(clock.present())));
  return waiter.woken_ ? Waited::woken : Waited::timed_out;
}

bool Threads::step(std::optional<FineInstant> horizon) {
  const auto [thread, at, stops] = find_next();
  const bool is_in_time = at && (!horizon || chooser_.no_later(*at, *horizon));
  std::vector<Driver*> paused;
  for (Thread* each : living_) {
    if (!each->on_stack_) paused.push_back(&each->driver());
  }
  if (main_driver_.wait_for_any(paused, is_in_time ? at : horizon)) return true;
  if (!is_in_time) return false;

  if (stops) {
    thread->driver().monitor().stop(Stop::exited);
  } else if (!thread->driver().sleep_before_poll(thread->loop().coming_poll())) {
    advance(*thread);
  }
  return true;
}

Threads::Next Threads::find_next() {
  Next next;
  for (Thread* thread : living_) {
    Monitor& monitor = thread->driver().monitor();
    if (main_driver_.monitor().stopped()) monitor.stop(Stop::exited);
    if (monitor.stopped() && thread->on_stack_) continue;
    if (monitor.stopped()) return {.thread = thread, .at = FineInstant{}};

    Next own{.thread = thread};
    if (!thread->on_stack_) own.at = thread->driver().ready_at(thread->loop().coming_poll());
    if (thread->stop_at_ && (!own.at || chooser_.no_later(*thread->stop_at_, *own.at))) {
      own = {.thread = thread, .at = thread->stop_at_, .stops = true};
    }
    if (own.at && (!next.at || !chooser_.no_later(*next.at, *own.at))) next = own;
  }
  return next;
}

void Threads::advance(Thread& thread) {
  thread.on_stack_ = true;
  const bool goes_on = thread.advance();
  thread.on_stack_ = false;
  if (goes_on) return;
  std::erase(living_, &thread);
  if (&thread != main_) return;
  for (Thread* other : living_) other->driver().monitor().stop(Stop::exited);
}

std::optional<FineInstant> Threads::horizon_for(const Thread& top, std::optional<FineInstant> latest) {
  for (Thread* under : living_) {
    if (under == &top || !under->on_stack_ || under->driver().monitor().stopped()) continue;
    if (under->waiting_ && !under->waits_until_) continue;
    FineInstant goes_on = under->driver().clock().present();
    if (under->waiting_ && chooser_.no_later(goes_on, *under->waits_until_)) goes_on = *under->waits_until_;
    if (!latest || !chooser_.no_later(*latest, goes_on)) latest = goes_on;
  }
  return latest;
}

}  // namespace phaseloop::node
