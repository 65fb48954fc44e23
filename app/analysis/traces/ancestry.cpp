#include "app/analysis/traces/ancestry.hpp"

#include <algorithm>
#include <ranges>

#include "app/cli/text.hpp"

namespace phaseloop::app {

std::vector<PrintedLine> printed_lines(const trace::Recording& recording) {
  std::vector<PrintedLine> lines;
  bool line_is_open = false;
  for (std::size_t step = 0; step < recording.steps.size(); ++step) {
    const std::string& out = recording.steps[step].out;
    if (out.empty()) continue;
    for (const std::string_view text : split_lines(out)) {
      if (!std::exchange(line_is_open, false)) lines.push_back({.step = step});
      lines.back().text += text;
    }
    line_is_open = !out.ends_with('\n');
  }
  return lines;
}

std::vector<std::size_t> ancestry(const trace::Recording& recording, std::size_t step) {
  std::vector<std::size_t> chain;
  for (trace::Index link = step; link;) {
    chain.push_back(*link);
    const trace::Index work = recording.steps[*link].work;
    link = work ? recording.work[*work].queued_by : std::nullopt;
  }
  std::ranges::reverse(chain);
  return chain;
}

std::size_t callback_of(const trace::Recording& recording, std::size_t step) {
  while (step > 0 && is_tick_or_job(recording.steps[step])) --step;
  return step;
}

std::string queue_of(const trace::Recording& recording, std::size_t step) {
  const trace::Index work = recording.steps[step].work;
  return work ? recording.work[*work].queue : "";
}

}  // namespace phaseloop::app
