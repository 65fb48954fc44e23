// What the preload saw of one run. Each line of its log is a JSON array: the thread, one of these words, and fields.
//   thread                                      a thread has loaded the preload
//   site    key sort what line caller library test inLoop    the first occurrence of a site
//   begin   id time key occurrence cause wait   `cause` is the work in whose callback it began
//   end     id time                             its callback runs
//   cancel  id time                             a timer was cleared, by this time
//   due     id time                             a timer was refreshed
//   delay   place time                          a planned delay was added
//   limit   name                                one of the runner's time limits ran out
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace phaseloop::app::hunt {

struct SourceLine {
  std::string file;
  int line = 0;

  friend bool operator==(const SourceLine&, const SourceLine&) = default;
};

enum class Sort : std::uint8_t { timer, repeat, request, query, data, callback, start, clock };

// A test's file and titles.
using TestName = std::vector<std::string>;

// The user's line, and what it asks of Node.
struct Site {
  std::string key;
  Sort sort = Sort::callback;
  std::string what;
  SourceLine line;
  SourceLine caller;
  // "nedb/lib/storage.js:12", if it asks through a library.
  std::string library;
  // Empty outside a test.
  TestName test;
  // Whether the line or its caller is in a loop.
  bool in_loop = false;
};

// One timer, request, wait for data or clock read. Times are in milliseconds, on a clock that all threads share.
struct Work {
  std::shared_ptr<const Site> site;
  int occurrence = 0;
  std::size_t thread = 0;
  std::optional<std::size_t> cause;
  double begin = 0;
  // When its callback ran or, failing that, when it was last known to be pending.
  double end = 0;
  // Of a request that was still out when its thread ended, so that `end` is only the earliest that it could be.
  bool is_unanswered = false;
  bool called_back = false;
  // Of a timer.
  double wait = 0;
  double due = 0;

  [[nodiscard]] bool is_timer() const { return site->sort == Sort::timer || site->sort == Sort::repeat; }
  [[nodiscard]] bool is_instant() const { return site->sort == Sort::start || site->sort == Sort::clock; }
};

struct RunLog {
  std::size_t threads = 0;
  // All in a survey, and only the timers in a run with delays. A cause comes before its effects.
  std::vector<Work> works;
  // With the time at which the delay began.
  std::map<std::string, double> delayed_places;
  std::set<std::string> expired_limits;
};

// Skips a line that a killed process left unfinished.
RunLog read_log(std::istream& lines);

}  // namespace phaseloop::app::hunt
