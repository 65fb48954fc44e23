#include "app/analysis/traces/fork.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "app/analysis/traces/ancestry.hpp"

namespace phaseloop::app {
namespace {

std::size_t step_printing_line(const trace::Recording& recording, std::size_t line) {
  const std::vector<PrintedLine> lines = printed_lines(recording);
  return line < lines.size() ? lines[line].step : recording.steps.size();
}

// Looks at the steps that `counts` takes, up to and including those of `known`. Gives `known` if they are the same.
ForkSteps earlier_fork(const trace::Recording& one, const trace::Recording& other, ForkSteps known,
                       bool (*counts)(const trace::Step&)) {
  auto ours = one.steps | std::views::take(known.one + 1) | std::views::filter(counts);
  auto theirs = other.steps | std::views::take(known.other + 1) | std::views::filter(counts);
  const auto [our_step, their_step] = std::ranges::mismatch(ours, theirs, [](const auto& a, const auto& b) {
    return a.kind == b.kind && a.queued_at == b.queued_at && a.starts_at == b.starts_at;
  });
  if (our_step == ours.end() || their_step == theirs.end()) return known;
  return {.one = static_cast<std::size_t>(&*our_step - one.steps.data()),
          .other = static_cast<std::size_t>(&*their_step - other.steps.data())};
}

}  // namespace

ForkSteps fork_between(const trace::Recording& one, const trace::Recording& other, std::size_t line) {
  const ForkSteps printing{.one = step_printing_line(one, line), .other = step_printing_line(other, line)};
  const ForkSteps seen =
      earlier_fork(one, other, printing, [](const trace::Step& step) { return step.inside.empty(); });
  const auto is_callback_in = [](const trace::Recording& recording, std::size_t step) {
    return step < recording.steps.size() && !is_tick_or_job(recording.steps[step]);
  };
  if (is_callback_in(one, seen.one) && is_callback_in(other, seen.other) &&
      one.steps[seen.one].queued_at != other.steps[seen.other].queued_at) {
    return seen;
  }
  // The user's callbacks came in the same order, so the race was with work that nothing waits for, such as a write.
  return earlier_fork(one, other, seen,
                      [](const trace::Step& step) { return step.queued_at && !is_tick_or_job(step); });
}

}  // namespace phaseloop::app
