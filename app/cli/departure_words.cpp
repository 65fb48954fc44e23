#include "app/cli/departure_words.hpp"

#include <array>
#include <string_view>

namespace phaseloop::app {
namespace {

std::string_view noun_for(PointKind kind) {
  switch (kind) {
    case PointKind::timer_set:
      return "setting of a timer";
    case PointKind::timers_phase:
      return "timers phase";
    case PointKind::timer_pass:
      return "pass over the timers";
    case PointKind::interval:
      return "run of an interval";
    case PointKind::poll:
      return "return from poll";
    case PointKind::work:
      return "stretch of work";
    case PointKind::request:
    case PointKind::request_taken:
    case PointKind::request_missed:
      return "request";
    case PointKind::task:
      return "look for a task";
    case PointKind::frame:
      return "frame";
    case PointKind::poll_order:
      return "poll with both a request and a socket ready";
    case PointKind::file_event:
      return "change to a watched file";
    case PointKind::child_exit:
      return "exit of a child";
    case PointKind::input_end:
      return "end of standard input";
    case PointKind::engine_task:
      return "poll with ticks or jobs left by a throw";
    case PointKind::display_tick:
      return "tick of the display";
    case PointKind::frame_phase:
      return "request for a frame";
    case PointKind::idle_period:
      return "short gap between tasks";
    case PointKind::short_stall:
      return "wait of under a millisecond";
    case PointKind::parser_pause:
      return "inline script";
    case PointKind::slow_network:
      return "request to a server";
    case PointKind::late_look:
    case PointKind::early_look:
      return "look at the clock";
    case PointKind::random_draw:
      return "random number";
    default:
      return "choice of task";
  }
}

}  // namespace

std::string ordinal_in_words(std::uint32_t ordinal) {
  static constexpr std::array words{"first", "second",  "third",  "fourth", "fifth",
                                    "sixth", "seventh", "eighth", "ninth"};
  if (ordinal >= 1 && ordinal <= words.size()) return words.at(ordinal - 1);
  static constexpr std::array suffixes{"th", "st", "nd", "rd"};
  const bool irregular = ordinal % 10 < suffixes.size() && ordinal % 100 / 10 != 1;
  return std::to_string(ordinal) + suffixes.at(irregular ? ordinal % 10 : 0);
}

std::string name_point(Point point) {
  return "the " + ordinal_in_words(point.ordinal) + " " + std::string(noun_for(point.kind));
}

}  // namespace phaseloop::app
