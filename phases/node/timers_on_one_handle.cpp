// Timers since Node 11: one libuv timer serves all lists, and one clock reading a whole pass over them.
#include <unordered_map>
#include <utility>

#include "core/schedule/deadline_queue.hpp"
#include "phases/node/timers.hpp"

namespace phaseloop::node {
namespace {

class TimersOnOneHandle final : public TimersPhase {
 public:
  TimersOnOneHandle(Dispatcher& dispatcher, HandleCloser close_handle)
      : TimersPhase(dispatcher, std::move(close_handle)), by_expiry_(dispatcher.chooser) {}

  void run_due() override {
    Dispatcher& loop = dispatcher();
    Rule rule = Rule::timer_due;
    while (handle_due_ && !loop.monitor.stopped() && loop.chooser.no_later(*handle_due_, loop.clock.loop_time())) {
      run_handle(rule);
      if (!loop.profile.has(Switch::timers_phase_reenters)) return;
      rule = Rule::timer_phase_reentered;
    }
  }

  [[nodiscard]] std::optional<Instant> next_deadline() const override { return handle_due_; }

  void drop_all() override {
    for (const auto& [duration, list] : std::exchange(by_duration_, {})) {
      while (Timer* timer = list->timers.front()) retire(*timer);
    }
    by_expiry_.clear();
  }

 private:
  struct List;
  using ByExpiry = DeadlineQueue<std::shared_ptr<List>>;
  struct List {
    Millis duration = 0;
    IntrusiveList<Timer> timers;
    // Empty once the list has been given up, which a callback can do to the list that is running.
    std::optional<ByExpiry::Place> place;
  };

  void schedule(Timer& timer) override { insert(timer, dispatcher().clock.read(PointKind::timer_set)); }

  // The list keeps its expiry, and the handle stays armed. An unreferenced timer even leaves its empty list.
  void unschedule(Timer& timer) override {
    timer.unlink();
    const auto found = by_duration_.find(timer.whole_delay());
    if (timer.is_referenced() && found != by_duration_.end() && found->second->timers.empty()) give_up(*found->second);
  }

  void insert(Timer& timer, Instant started) {
    const Millis duration = timer.whole_delay();
    const Instant due = started + duration;
    begin_wait(timer, started, due, true);
    std::shared_ptr<List>& list = by_duration_[duration];
    if (!list) {
      list = std::make_shared<List>(duration);
      list->place = by_expiry_.insert({.instant = due}, list);
      if (!armed_for_ || dispatcher().chooser.earlier(due, *armed_for_)) {
        armed_for_ = due;
        handle_due_ = dispatcher().clock.loop_time() + duration;
      }
    }
    list->timers.push_back(timer);
  }

  void give_up(List& list) {
    if (!list.place) return;
    const Millis duration = list.duration;
    by_expiry_.erase(*std::exchange(list.place, std::nullopt));
    by_duration_.erase(duration);
  }

  void run_handle(Rule rule) {
    Dispatcher& loop = dispatcher();
    handle_due_.reset();
    const Instant now = loop.clock.read(PointKind::timer_pass);
    // After a throw the pass starts over with the same reading, and with no drain before its first timer.
    while (!loop.survived(run_lists(now, rule)) && !loop.monitor.stopped()) {
    }
    if (armed_for_) handle_due_ = loop.chooser.later_of(loop.clock.loop_time() + 1, *armed_for_);
    loop.drain();
  }

  Completion run_lists(Instant now, Rule rule) {
    armed_for_.reset();
    for (bool first = true; !by_expiry_.empty() && !dispatcher().monitor.stopped(); first = false) {
      const Instant expiry = by_expiry_.first_deadline().instant;
      const std::shared_ptr<List> list = by_expiry_.first();
      const Turn turn = take_turn(expiry, now, !first);
      if (turn == Turn::threw) return Completion::threw;
      if (turn == Turn::not_due) {
        armed_for_ = expiry;
        return Completion::returned;
      }
      if (run_list(*list, expiry, now, rule) == Completion::threw) return Completion::threw;
    }
    armed_for_.reset();
    return Completion::returned;
  }

  Completion run_list(List& list, Instant expiry, Instant now, Rule rule) {
    for (bool first = true; !list.timers.empty() && !dispatcher().monitor.stopped(); first = false) {
      Timer& timer = *list.timers.front();
      const Retained retained(timer);
      const Instant due = timer.started() + list.duration;
      const bool known_due = first && due.ms == expiry.ms && due.reading == expiry.reading;
      const Turn turn = known_due ? Turn::due : take_turn(due, now, !first);
      if (turn == Turn::threw) return Completion::threw;
      if (turn == Turn::not_due) {
        std::shared_ptr<List> moved = std::move((*list.place)->second);
        by_expiry_.erase(*list.place);
        list.place = by_expiry_.insert({.instant = due}, std::move(moved));
        return Completion::returned;
      }
      // The timer was chosen before the drain, which can have cleared it but cannot postpone it.
      timer.unlink();
      if (timer.is_active() && run_timer(timer, first ? rule : Rule::timer_same_list) == Completion::threw) {
        return Completion::threw;
      }
    }
    if (list.timers.empty()) give_up(list);
    return Completion::returned;
  }

  enum class Turn : std::uint8_t { due, not_due, threw };

  // Asks whether a list, or a timer within one, is due. If so, drains what the timer before it queued.
  Turn take_turn(Instant due, Instant now, bool follows_timer) {
    Dispatcher& loop = dispatcher();
    if (!loop.chooser.no_later(due, now)) return Turn::not_due;
    const bool drains = follows_timer && loop.profile.has(Switch::drains_after_each_callback);
    return drains && loop.checkpoint.drain() == Completion::threw ? Turn::threw : Turn::due;
  }

  Completion run_timer(Timer& timer, Rule rule) {
    const Instant began = timer.repeats() ? dispatcher().clock.read(PointKind::interval) : Instant{};
    const Completion completion = fire(timer, rule);
    if (timer.repeats() && timer.is_active()) {
      insert(timer, began);
    } else if (!timer.is_linked()) {
      retire(timer);
    }
    return completion;
  }

  std::unordered_map<Millis, std::shared_ptr<List>> by_duration_;
  ByExpiry by_expiry_;
  // The expiry that the handle was last armed for, and when libuv takes it to be due.
  std::optional<Instant> armed_for_;
  std::optional<Instant> handle_due_;
};

}  // namespace

std::unique_ptr<TimersPhase> timers_on_one_handle(Dispatcher& dispatcher, TimersPhase::HandleCloser close_handle) {
  return std::make_unique<TimersOnOneHandle>(dispatcher, std::move(close_handle));
}

}  // namespace phaseloop::node
