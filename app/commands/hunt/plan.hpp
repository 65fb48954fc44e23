#pragma once

#include <expected>
#include <map>
#include <string>
#include <string_view>

namespace phaseloop::app::hunt {

// Where in a piece of work a delay falls. The values are the letters that stand for them in a place's name.
enum class Point : char {
  set = 's',       // the thread stalls before a timer is set
  wake = 'w',      // the thread stalls as a timer is about to fall due
  hold = 'h',      // a request or a socket's data is held back while the loop goes on
  result = 'r',    // a request is carried out at once, and its result is held back
  callback = 'c',  // the thread stalls at a callback, a clock read or its start
};

constexpr bool is_held(Point point) { return point == Point::hold || point == Point::result; }

// As a place's occurrence.
inline constexpr int every_occurrence = 0;

// `site` is the preload's digest of a source line's text, its test and what it asks for.
std::string place_name(Point point, std::string_view site, int occurrence);

// "0k3x9ab2": one piece of work.
std::string work_name(std::string_view site, int occurrence);

// How one run is timed.
struct Plan {
  bool steady_clock = false;
  // Milliseconds by the name of the place.
  std::map<std::string, int> delays;
  // For a hold that is to end sooner: by the name of the place, the work after whose callback it ends. That reaches
  // orders which last for less than a millisecond.
  std::map<std::string, std::string> until;

  [[nodiscard]] int total_delay() const;
};

// Such as "h1s-h0k3x9ab1p51-7qe": the format's version, the clock, the delays ("0" for none) and a checksum.
// A delay ends in "_" and the name of a piece of work if it lasts only until that.
std::string encode_plan(const Plan& plan);
// The error says what is wrong with the token, as the end of a sentence.
std::expected<Plan, std::string> decode_plan(std::string_view token);

}  // namespace phaseloop::app::hunt
