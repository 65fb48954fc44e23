#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace phaseloop {

// Why a step ran when it did, or why poll waited as long as it did.
enum class Rule : std::uint8_t {
  main_script,
  ticks_first,
  jobs_after_ticks,
  rejections_after_drain,
  uncaught_at_once,
  phase_observed,
  timer_due,
  timer_floor,
  timer_same_list,
  timer_phase_reentered,
  pending_next_turn,
  pending_after_poll,
  poll_pool,
  poll_ready,
  poll_message,
  poll_no_wait,
  poll_until_timer,
  poll_until_io,
  check_batch,
  check_after_throw,
  close_last_first,
  before_exit,
  exit,
  web_task,
  web_checkpoint,
  web_next_callback,
  web_priority,
  web_input,
  web_port,
  web_reply,
  web_rejections,
  web_wait,
  web_worker,
  web_timer,
  web_timer_clamped,
  web_timer_batch,
  web_timer_hidden,
  web_frame_events,
  web_frame_callbacks,
  web_frame_layout,
  web_frame_intersections,
  web_frame_paint,
  web_frame_dropped,
  web_idle,
  web_idle_timeout,
  module_in_job,
  jobs_go_on,
  drain_after_batch,
  phase_order,
  unreferenced_left,
  signal_ends,
  message_unheard,
  worker_thread,
  check_worker_exit,
  count,
};

struct RuleText {
  Rule rule;
  std::string_view id;
  // A few words, to stand beside a step.
  std::string_view title;
  std::string_view sentence;
};

// Every rule, in the order of the enumeration.
std::span<const RuleText> all_rules();
const RuleText& describe(Rule rule);

}  // namespace phaseloop
