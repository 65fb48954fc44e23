#pragma once

#include <map>
#include <string>
#include <vector>

#include "bindings/request.hpp"
#include "core/schedule/path.hpp"

namespace phaseloop::app {

// A run in the user's terms: each point and each piece of work with its source line.
struct Landmarks {
  struct Place {
    // "the timer at a.js:1", if the point belongs to something that the script did. For an input, only its line.
    std::string subject;
    // The last thing of note before it, and the first callback after it.
    std::string before;
    std::string after;
  };
  struct PrintedLine {
    // Where the line was printed, and the callback that was running.
    std::string source_line;
    std::string callback;
  };

  struct Callback {
    std::string name;
    // Which of those with this name, counted from 1 as they were queued. The trips of one call share it.
    std::uint32_t ordinal = 0;

    friend bool operator==(const Callback&, const Callback&) = default;
  };

  std::map<Point, Place> places;
  Path path;
  // One for each line of standard output.
  std::vector<PrintedLine> lines;
  // In the order in which they ran.
  std::vector<Callback> callbacks;
  // At the end of the run: the work that still waited, and where the last tick was queued.
  std::vector<std::string> waiting;
  std::string last_tick_line;
};

// Runs the script again, in this process.
Landmarks find_landmarks(const js::RunRequest& request, const Schedule& schedule);

}  // namespace phaseloop::app
