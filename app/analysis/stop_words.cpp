#include "app/analysis/stop_words.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {

std::string shorten_line(const std::string& line, const js::Script& script) {
  const std::string path = line.starts_with("file://") ? line.substr(7) : line;
  if (path.starts_with(script.path + ":")) return escape_controls(script.name + path.substr(script.path.size()));
  const std::string here = RealFileSystem().working_directory().value_or("") + "/";
  return escape_controls(path.starts_with(here) ? path.substr(here.size()) : path);
}

std::string uncaught_error(const Outcome& outcome) {
  constexpr std::ptrdiff_t most_lines = 10;
  const std::vector<std::string_view> lines = split_lines(outcome.err);
  // A page goes on after an error, so its report is known by the mark under the file's name and the line of source.
  const auto mark = std::ranges::find_if(lines, [](std::string_view line) {
    return line.ends_with('^') && line.find_first_not_of(" \t^") == std::string_view::npos;
  });
  if (mark == lines.end() && outcome.exit_code.value_or(0) == 0) return {};
  const auto first = mark != lines.end() ? std::ranges::prev(mark, 2, lines.begin())
                                         : std::ranges::prev(lines.end(), most_lines, lines.begin());
  std::string text;
  for (const std::string_view line : std::span(first, lines.end()) | std::views::take(most_lines))
    text.append(line).append("\n");
  return text;
}

std::string describe_stop(const Outcome& outcome, const js::RunRequest& request) {
  // The engine keeps no line for a loop with nothing in it, and gives the statement before.
  const std::string near =
      outcome.stopped_at.empty() ? "" : " near " + shorten_line(outcome.stopped_at, request.script);
  const std::string starved = request.host.node ? "timers, I/O and immediates" : "tasks and rendering";
  if (outcome.out_of_time) {
    const std::string_view busy = outcome.stop == Stop::synchronous_loop ? "in one callback"
                                  : outcome.stop == Stop::endless_loop   ? "with the loop still turning"
                                                                         : "in ticks or promise jobs";
    return std::format("The run is slow: it used up its {} s of processor time {}{}. --max-seconds gives it longer.",
                       request.limits.seconds, busy, near);
  }
  switch (outcome.stop) {
    case Stop::synchronous_loop:
      return "An endless synchronous loop" + near +
             " never returns to the event loop. If it does end, raise --max-operations and --max-seconds.";
    case Stop::endless_ticks:
      return "The tick queue never empties, which starves promise jobs, " + starved +
             ". If it does, raise --max-microtasks and --max-seconds.";
    case Stop::endless_jobs:
      return "The microtask queue never empties, which starves " + starved +
             ". If it does, raise --max-microtasks and --max-seconds.";
    case Stop::endless_loop:
      return "The loop never ends: an interval, or a chain of callbacks, keeps it alive. If it does end, raise "
             "--max-waits, --max-callbacks and --max-seconds.";
    case Stop::waits_forever:
      return "The loop waits for ever: a server, socket or port keeps it alive, and nothing more can reach it.";
    case Stop::memory:
      return "The script ran out of memory" + near + ": the limit is " +
             std::to_string(request.limits.memory_bytes >> 20U) + " MB, and --max-memory raises it.";
    case Stop::output:
      return "The script prints without end" + near + ", or more than --max-output allows.";
    case Stop::stuck:
      return "The run was stuck in one long built-in call, and its worker was ended. --max-seconds gives it longer.";
    case Stop::crashed:
      return "The run's worker process died. Unless something else killed it, that is a fault in phaseloop; please "
             "report it with the schedule.";
    default:
      return {};
  }
}

}  // namespace phaseloop::app
