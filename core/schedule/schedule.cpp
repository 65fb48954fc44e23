#include "core/schedule/schedule.hpp"

#include <algorithm>

namespace phaseloop {

bool is_clock_reading(PointKind kind) {
  switch (kind) {
    case PointKind::timer_set:
    case PointKind::timers_phase:
    case PointKind::timer_pass:
    case PointKind::interval:
    case PointKind::poll:
    case PointKind::work:
    case PointKind::request:
    case PointKind::task:
    case PointKind::frame:
    case PointKind::display_tick:
      return true;
    default:
      return false;
  }
}

bool is_script_input(PointKind kind) {
  return kind == PointKind::late_look || kind == PointKind::early_look || kind == PointKind::random_draw;
}

bool is_point_kind(char letter) {
  const auto kind = static_cast<PointKind>(letter);
  return is_clock_reading(kind) || kind == PointKind::request_taken || kind == PointKind::request_missed ||
         kind == PointKind::poll_order || kind == PointKind::task_source || kind == PointKind::frame_phase ||
         kind == PointKind::idle_period || kind == PointKind::slow_network || kind == PointKind::short_stall ||
         kind == PointKind::parser_pause || kind == PointKind::file_event || kind == PointKind::child_exit ||
         kind == PointKind::input_end || kind == PointKind::engine_task || is_script_input(kind);
}

std::int64_t total_delay(const Schedule& schedule) {
  std::int64_t total = 0;
  for (const auto& [point, amount] : schedule) {
    if (is_clock_reading(point.kind) || point.kind == PointKind::late_look) total += std::max<std::int64_t>(amount, 0);
  }
  return total;
}

}  // namespace phaseloop
