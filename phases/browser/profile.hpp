#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/driver/costs.hpp"
#include "core/loop/time.hpp"

namespace phaseloop::browser {

// Work that a page hands to another thread or process.
enum class Reply : std::uint8_t { data_url, local_file, network, body, own_body, blob, history, count };

struct ReplyCost {
  // What asking takes on the page's own thread.
  Nanos request = 0;
  // Until the answer is queued. Without a latency it is queued at once.
  Nanos latency = 0;
  // How many tasks it passes through, each queued by the last.
  int tasks = 1;
};

// When the next run of an interval is timed.
enum class Rearm : std::uint8_t {
  on_grid,     // before the callback, for the next multiple of the period
  from_start,  // after the callback, a period from when it began
  from_end,    // after the callback, a period from then
};

// What a browser does where the standard leaves a choice, or where it departs from it. The defaults are
// the standard's.
struct Profile {
  std::string_view name;
  const CostTable* costs = nullptr;

  // Any runnable task may come next, and any timer, frame or reply may be late by any amount.
  bool any_order = true;
  bool error_before_jobs = false;

  // How many timers of a chain are free of the 4 ms minimum.
  int unclamped_timers = 6;
  bool nesting_reaches_jobs = false;
  bool queues_zero_timer_at_once = false;
  // For how long one task goes on running due timers. With zero, each timer is a task.
  Nanos timer_batch = 0;
  Rearm rearm = Rearm::from_end;
  Nanos worker_timer_slack = 0;
  // The waits of other APIs, and timers from `shortest_lenient_timer` on, give way to timers due up to this much later.
  Nanos leeway = 0;
  Nanos shortest_lenient_timer = 0;
  // After so many tasks in a row that fell due while an undelayed one waited, that one goes next. Zero for never.
  int most_delayed_tasks_in_a_row = 0;
  // Whether a callback of queueMicrotask passes its task's priority on to scheduler.yield.
  bool microtasks_inherit_priority = true;

  // After one delivery a port queues all its waiting messages, and not only the next.
  bool port_queues_backlog = false;
  // A port that is closed still delivers the messages that have reached it.
  bool closed_port_delivers = false;
  // history.go only queues a task that starts the traversal, and pushState cancels that task.
  bool queues_traversal = false;

  bool frames_go_first = false;
  // A frame that has been kept waiting this long goes first after all. Zero for never.
  Nanos frame_patience = 0;
  Nanos frame_latency = 0;
  // For what share of a period, in percent, a tick of the display that no frame used can still be had.
  int late_frame_percent = 100;
  bool input_holds_tasks_for_frame = false;

  Nanos shortest_idle_period = 0;
  // An idle period ends this long before the next frame.
  Nanos idle_frame_margin = 0;
  // A page that asked for a frame out of the blue is not idle until it has had it.
  bool idle_waits_for_frame = false;

  // A hidden page's timers wake on whole seconds, or else each waits a second.
  bool hidden_timers_on_grid = true;
  bool hidden_frames_back_off = false;
  Nanos hidden_idle_wait = 0;

  Nanos worker_start = 0;
  // From one agent to another.
  Nanos message_latency = 0;
  std::array<ReplyCost, static_cast<std::size_t>(Reply::count)> replies{};

  [[nodiscard]] const ReplyCost& cost_of(Reply reply) const { return replies.at(static_cast<std::size_t>(reply)); }
};

// Chromium, Firefox, then the standard.
std::span<const Profile> all_profiles();
// Null if there is none of that name.
const Profile* find_profile(std::string_view name);

}  // namespace phaseloop::browser
