#include "core/trace/alignment.hpp"

#include <algorithm>
#include <functional>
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
  printed->time = original.time;
  return alike;
}

// Only probes see what a paint shows, and jobs being queued, so the two recordings number their work differently.
bool is_in_both(const Event& event) {
  return !std::holds_alternative<Queued>(event) && !std::holds_alternative<Dropped>(event) &&
         !std::holds_alternative<Painted>(event);
}

std::vector<Event> without_queues(std::vector<Event> events) {
  std::erase_if(events, std::not_fn(is_in_both));
  return events;
}

bool align_events(std::vector<Event>& probed, const std::vector<Event>& plain) {
  auto probed_events = probed | std::views::filter(is_in_both);
  auto plain_events = plain | std::views::filter(is_in_both);
  return std::ranges::distance(probed_events) == std::ranges::distance(plain_events) &&
         std::ranges::all_of(std::views::zip(probed_events, plain_events),
                             [](auto pair) { return std::apply(align_event, pair); });
}

bool align_events(PackedEvents& probed, const PackedEvents& plain) {
  if (probed.bytes == plain.bytes) return true;
  std::vector<Event> events = unpack(probed);
  const bool alike = align_events(events, unpack(plain));
  probed = pack(events);
  return alike;
}

bool align_step(Step& probed, const Step& plain) {
  probed.time = plain.time;
  probed.out = plain.out;
  probed.err = plain.err;
  return probed.kind == plain.kind && probed.rule == plain.rule && align_events(probed.before, plain.before) &&
         align_events(probed.during, plain.during);
}

// Drops from `step` all but the first `count` events that both recordings have.
void keep_first_events(Step& step, std::ptrdiff_t count) {
  const auto is_one_too_many = [&count](const Event& event) { return is_in_both(event) && count-- == 0; };
  step.during.erase(std::ranges::find_if(step.during, is_one_too_many), step.during.end());
  step.out.clear();
  step.err.clear();
  for (const Event& event : step.during) {
    if (const auto* printed = std::get_if<Printed>(&event)) (printed->to_stderr ? step.err : step.out) += printed->text;
  }
}

}  // namespace

bool align(Recording& probed, const PackedRecording& plain, bool stopped) {
  const bool cut_sooner = probed.cut == Cut::bytes;
  if (!cut_sooner) probed.cut = plain.cut();
  if (!cut_sooner && probed.steps.size() != plain.step_count()) return false;
  if (probed.steps.size() > plain.step_count()) return false;
  for (std::size_t index = 0; index < probed.steps.size(); ++index) {
    Step& step = probed.steps[index];
    Step original = plain.step(index);
    if (cut_sooner && index + 1 == probed.steps.size()) {
      keep_first_events(original, std::ranges::count_if(step.during, is_in_both));
    }
    if (align_step(step, original)) continue;
    if (!stopped || index + 1 < plain.step_count()) return false;
    step.during = without_queues(std::move(original.during));
  }
  if (cut_sooner) return true;
  if (stopped) probed.after = pack(without_queues(unpack(plain.after())));
  return align_events(probed.after, plain.after());
}

}  // namespace phaseloop::trace
