#include "core/trace/alignment.hpp"

#include <algorithm>
#include <ranges>
#include <string_view>

namespace phaseloop::trace {
namespace {

auto lines_but_stack_frames(std::string_view text) {
  return text | std::views::split('\n') | std::views::transform([](auto line) { return std::string_view(line); }) |
         std::views::filter([](std::string_view line) { return !line.contains("    at "); });
}

bool align_event(Event& probed, const Event& plain) {
  if (probed.index() != plain.index()) return false;
  auto* printed = std::get_if<Printed>(&probed);
  if (printed == nullptr) {
    probed = plain;
    return true;
  }
  const auto& original = std::get<Printed>(plain);
  // An error report also points at a column, so standard error is taken on trust.
  const bool alike = printed->to_stderr == original.to_stderr &&
                     (original.to_stderr ||
                      std::ranges::equal(lines_but_stack_frames(printed->text), lines_but_stack_frames(original.text)));
  printed->text = original.text;
  return alike;
}

// Only probes see what a paint shows, and jobs being queued, so the two recordings number their work differently.
bool is_in_both(const Event& event) {
  return !std::holds_alternative<Queued>(event) && !std::holds_alternative<Dropped>(event) &&
         !std::holds_alternative<Painted>(event);
}

std::vector<Event> without_queues(const std::vector<Event>& events) {
  return events | std::views::filter(is_in_both) | std::ranges::to<std::vector>();
}

bool align_events(std::vector<Event>& probed, const std::vector<Event>& plain) {
  auto probed_events = probed | std::views::filter(is_in_both);
  auto plain_events = plain | std::views::filter(is_in_both);
  return std::ranges::distance(probed_events) == std::ranges::distance(plain_events) &&
         std::ranges::all_of(std::views::zip(probed_events, plain_events),
                             [](auto pair) { return std::apply(align_event, pair); });
}

bool align_step(Step& probed, const Step& plain) {
  probed.time = plain.time;
  probed.out = plain.out;
  probed.err = plain.err;
  return probed.kind == plain.kind && probed.rule == plain.rule && align_events(probed.before, plain.before) &&
         align_events(probed.during, plain.during);
}

}  // namespace

bool align(Recording& probed, const Recording& plain, bool stopped) {
  probed.cut = plain.cut;
  if (probed.steps.size() != plain.steps.size()) return false;
  for (std::size_t index = 0; index < plain.steps.size(); ++index) {
    if (align_step(probed.steps[index], plain.steps[index])) continue;
    if (!stopped || index + 1 < plain.steps.size()) return false;
    probed.steps[index].during = without_queues(plain.steps[index].during);
  }
  if (stopped) probed.after = without_queues(plain.after);
  return align_events(probed.after, plain.after);
}

}  // namespace phaseloop::trace
