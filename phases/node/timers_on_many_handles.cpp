// Timers up to Node 10: a libuv timer for each list, and one more for each timer given unref(). The
// linked libuv would run them by its newer rules, so its heap of timers is kept here instead.
#include <cmath>
#include <unordered_map>
#include <utility>

#include "core/schedule/deadline_queue.hpp"
#include "phases/node/timers.hpp"

namespace phaseloop::node {
namespace {

class TimersOnManyHandles final : public TimersPhase {
 public:
  TimersOnManyHandles(Dispatcher& dispatcher, HandleCloser close_handle)
      : TimersPhase(dispatcher, std::move(close_handle)), heap_(dispatcher.chooser) {}

  void set_referenced(Timer& timer, bool referenced) override {
    TimersPhase::set_referenced(timer, referenced);
    if (referenced || !timer.is_active() || own_handles_.contains(&timer)) return;
    const Instant now = dispatcher().clock.read(PointKind::timer_set);
    if (&timer == running_ && !timer.repeats()) {
      clear(timer);
      return;
    }
    leave_list(timer);
    note_own_handle(timer);
    arm(own_handle(timer), dispatcher().chooser.later_of(now, timer.started() + timer.whole_delay()));
  }

  void run_due() override {
    Dispatcher& loop = dispatcher();
    while (!heap_.empty() && !loop.monitor.stopped() &&
           loop.chooser.no_later(heap_.first_deadline().instant, loop.clock.loop_time())) {
      const std::shared_ptr<Handle> handle = heap_.first();
      disarm(*handle);
      const Instant now = loop.clock.read(PointKind::timer_pass);
      if (handle->owner != nullptr) {
        if (loop.survived(run_own(handle))) loop.drain();
        continue;
      }
      while (!loop.survived(run_list(handle, now)) && !loop.monitor.stopped()) {
      }
      loop.drain();
    }
  }

  [[nodiscard]] std::optional<Instant> next_deadline() const override {
    if (heap_.empty()) return std::nullopt;
    return heap_.first_deadline().instant;
  }

  void drop_all() override {
    for (const auto& [delay, handle] : std::exchange(lists_, {})) {
      while (Timer* timer = handle->timers.front()) retire(*timer);
    }
    for (const auto& [timer, handle] : std::exchange(own_handles_, {})) retire(*timer);
    heap_.clear();
  }

 private:
  struct Handle;
  using Heap = DeadlineQueue<std::shared_ptr<Handle>>;
  // Serves either a list of timers or, as `owner`, a single one.
  struct Handle {
    double delay = 0;
    Timer* owner = nullptr;
    IntrusiveList<Timer> timers;
    std::optional<Heap::Place> place;
  };

  void schedule(Timer& timer) override {
    if (own_handles_.contains(&timer)) {
      restart_own(timer, dispatcher().clock.loop_time());
    } else if (timer.is_referenced()) {
      insert(timer, dispatcher().clock.read(PointKind::timer_set));
    } else {
      restart_own(timer, dispatcher().clock.read(PointKind::timer_set));
    }
  }

  void unschedule(Timer& timer) override {
    if (auto own = own_handles_.extract(&timer)) {
      disarm(*own.mapped());
      close_handle();
    } else if (leave_list(timer)) {
      close_handle();
    }
  }

  void insert(Timer& timer, Instant started) {
    begin_wait(timer, started, started + timer.whole_delay(), timer.delay() == std::floor(timer.delay()));
    std::shared_ptr<Handle>& handle = lists_[timer.delay()];
    if (!handle) {
      handle = std::make_shared<Handle>(timer.delay());
      arm(handle, dispatcher().clock.loop_time() + timer.whole_delay());
    }
    handle->timers.push_back(timer);
  }

  // Says whether that emptied the list.
  bool leave_list(Timer& timer) {
    timer.unlink();
    const auto found = lists_.find(timer.delay());
    if (found == lists_.end() || !found->second->timers.empty()) return false;
    disarm(*found->second);
    lists_.erase(found);
    return true;
  }

  const std::shared_ptr<Handle>& own_handle(Timer& timer) {
    std::shared_ptr<Handle>& handle = own_handles_[&timer];
    if (!handle) handle = std::make_shared<Handle>(timer.delay(), &timer);
    return handle;
  }

  void restart_own(Timer& timer, Instant started) {
    begin_wait(timer, started, started + timer.whole_delay(), false);
    arm(own_handle(timer), started + timer.whole_delay());
  }

  void arm(const std::shared_ptr<Handle>& handle, Instant due) {
    disarm(*handle);
    handle->place = heap_.insert({.instant = due}, handle);
  }

  void disarm(Handle& handle) {
    if (handle.place) heap_.erase(*std::exchange(handle.place, std::nullopt));
  }

  Completion run_list(const std::shared_ptr<Handle>& handle, Instant now) {
    Dispatcher& loop = dispatcher();
    for (bool first = true; !handle->timers.empty(); first = false) {
      if (loop.monitor.stopped()) return Completion::returned;
      if (!first && loop.profile.has(Switch::drains_after_each_callback)) {
        if (loop.checkpoint.drain() == Completion::threw) return Completion::threw;
        if (handle->timers.empty()) break;
      }
      Timer& timer = *handle->timers.front();
      const Instant due = timer.started() + static_cast<Millis>(std::ceil(handle->delay));
      if (!loop.chooser.no_later(due, now)) {
        wait_for(handle, timer, due);
        return Completion::returned;
      }
      timer.unlink();
      if (run_listed(timer, first ? Rule::timer_due : Rule::timer_same_list) == Completion::threw) {
        return Completion::threw;
      }
    }
    const auto found = lists_.find(handle->delay);
    if (found != lists_.end() && found->second == handle) {
      lists_.erase(found);
      close_handle();
    }
    return Completion::returned;
  }

  void wait_for(const std::shared_ptr<Handle>& handle, const Timer& head, Instant due) {
    Dispatcher& loop = dispatcher();
    const Instant now = loop.clock.read(PointKind::timer_pass);
    if (loop.chooser.no_later(due, now)) {
      arm(handle, now + 1);
      return;
    }
    const Instant whole = head.started() + head.whole_delay();
    arm(handle, whole);
    // libuv drops the fraction of a delay, so the handle fires again and again until the rest has passed.
    if (whole.ms != due.ms && loop.chooser.no_later(whole, now)) loop.clock.charge_sleep(millisecond);
  }

  Completion run_listed(Timer& timer, Rule rule) {
    const Retained retained(timer);
    Clock& clock = dispatcher().clock;
    const Instant began = timer.repeats() ? clock.read(PointKind::interval) : Instant{};
    running_ = &timer;
    const Completion completion = fire(timer, rule);
    running_ = nullptr;

    if (own_handles_.contains(&timer)) {
      if (timer.repeats() && completion == Completion::returned) restart_own(timer, clock.loop_time());
    } else if (timer.repeats() && timer.is_active() && completion == Completion::returned) {
      const Instant ended = clock.read(PointKind::interval);
      const bool overran = dispatcher().chooser.no_later(began + timer.whole_delay(), ended);
      insert(timer, overran ? ended + (1 - timer.whole_delay()) : began);
    } else if (!timer.is_linked()) {
      retire(timer);
    }
    return completion;
  }

  Completion run_own(const std::shared_ptr<Handle>& handle) {
    Timer& timer = *handle->owner;
    const Retained retained(timer);
    const Completion completion = fire(timer, Rule::timer_due);
    if (!timer.is_active()) return completion;
    if (timer.repeats() && completion == Completion::returned) {
      restart_own(timer, dispatcher().clock.loop_time());
    } else {
      clear(timer);
    }
    return completion;
  }

  Heap heap_;
  std::unordered_map<double, std::shared_ptr<Handle>> lists_;
  std::unordered_map<Timer*, std::shared_ptr<Handle>> own_handles_;
  const Timer* running_ = nullptr;
};

}  // namespace

std::unique_ptr<TimersPhase> timers_on_many_handles(Dispatcher& dispatcher, TimersPhase::HandleCloser close_handle) {
  return std::make_unique<TimersOnManyHandles>(dispatcher, std::move(close_handle));
}

}  // namespace phaseloop::node
