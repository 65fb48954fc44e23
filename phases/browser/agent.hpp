#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "phases/browser/dispatcher.hpp"
#include "phases/browser/idle_periods.hpp"
#include "phases/browser/page_options.hpp"
#include "phases/browser/posted_tasks.hpp"
#include "phases/browser/rendering.hpp"
#include "phases/browser/timers.hpp"

namespace phaseloop::browser {

// The event loop of a page, or of one worker: https://html.spec.whatwg.org/#event-loop-processing-model.
class Agent {
 public:
  enum class Kind : std::uint8_t { window, worker };

  Agent(Driver& driver, Timeline& timeline, Script& script, const Profile& profile, const PageOptions& page, Kind kind);

  Dispatcher& dispatcher() { return dispatcher_; }
  PostedTasks& tasks() { return posted_; }
  Timers& timers() { return timers_; }
  Rendering& rendering() { return rendering_; }
  IdlePeriods& idle() { return idle_; }

  [[nodiscard]] bool is_hidden() const { return hidden_; }
  void set_hidden(bool hidden);

  // Runs the first script, as a task.
  void run_script(Callback script);
  // Runs one task, and returns false if none is runnable. It is `alone` if there is no other agent.
  bool take_turn(bool alone);
  // When it next has something to do by itself.
  std::optional<Moment> wakes_at();
  [[nodiscard]] bool is_running() const { return running_; }
  // When a turn would next find a task. Unlike `wakes_at`, it asks the search nothing.
  [[nodiscard]] Nanos has_work_at() const;
  static constexpr Nanos never = std::numeric_limits<Nanos>::max();

  // Discards every task and timer, now and from now on. The task that is running goes on to its end.
  void close();

 private:
  void admit_due_tasks();
  bool take_any_turn(bool alone);
  void ring_early(Alarms& alarms, Alarms::Pending alarm);
  std::optional<Source> choose_source();
  TaskQueues::Place relieve_starvation(Source first);
  bool frame_goes_first(Source rival);
  void run_task(Source source, std::size_t position = 0);
  void run_in_turn(Phase phase, Action work);

  Dispatcher dispatcher_;
  Timers timers_;
  PostedTasks posted_;
  Rendering rendering_;
  IdlePeriods idle_;
  bool hidden_ = false;
  bool running_ = false;
  bool holding_for_frame_ = false;
  int delayed_in_a_row_ = 0;
};

}  // namespace phaseloop::browser
