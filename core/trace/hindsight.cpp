#include "core/trace/hindsight.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <set>

namespace phaseloop::trace {
namespace {

constexpr std::size_t most_notes_of_left_work = 8;
constexpr std::size_t repeating_steps_kept = 300;

std::optional<Noted> note_on(const Work& work, bool referenced, bool ran_dry) {
  if (!work.queued_at) return std::nullopt;
  const std::string name = work.name + " from " + work.queued_at->file + ":" + std::to_string(work.queued_at->line);
  const bool is_timed =
      work.kind == StepKind::timeout || work.kind == StepKind::interval || work.kind == StepKind::immediate;
  if (!is_timed && work.kind != StepKind::message) return std::nullopt;
  if (!ran_dry) return Noted{.text = name + " is still waiting when the process is ended"};
  if (is_timed && !referenced) {
    return Noted{.text = name + " is still waiting, but it is unreferenced", .rule = Rule::unreferenced_left};
  }
  if (is_timed || work.name == "port.close") return std::nullopt;
  return Noted{.text = name + " is never delivered, since its port has no listener or does not keep the loop alive",
               .rule = Rule::message_unheard};
}

}  // namespace

void note_what_was_left(Recording& recording, bool is_node) {
  if (recording.cut != Cut::none) return;
  const auto is_callback = [](const Step& step) {
    return step.kind != StepKind::tick && step.kind != StepKind::job && step.kind != StepKind::exit;
  };
  const auto last = std::ranges::find_if(recording.steps.rbegin(), recording.steps.rend(), is_callback);
  const bool ran_dry = !is_node || (last != recording.steps.rend() && last->kind == StepKind::before_exit);

  std::vector<Event> after = unpack(recording.after);
  std::size_t notes = 0;
  for (const Left& left : recording.left) {
    auto note = note_on(recording.work[left.work], left.referenced, ran_dry);
    if (note && ++notes <= most_notes_of_left_work) after.emplace_back(std::move(*note));
  }
  if (notes > most_notes_of_left_work) {
    after.emplace_back(Noted{.text = "and so are " + std::to_string(notes - most_notes_of_left_work) + " more"});
  }
  recording.after = pack(after);
}

void credit_priorities(Recording& recording) {
  // Work is numbered as it is queued.
  std::size_t oldest_put_off = SIZE_MAX;
  for (Step& step : recording.steps | std::views::reverse) {
    if (!step.work) continue;
    if (step.rule == Rule::web_priority && !recording.work[*step.work].due) {
      oldest_put_off = std::min(oldest_put_off, *step.work);
    } else if (step.rule == Rule::web_task && *step.work > oldest_put_off) {
      step.rule = Rule::web_priority;
    }
  }
}

void abridge(Recording& recording) {
  std::vector<Step>& steps = recording.steps;
  const auto sort_of = [](const Step& step) { return std::pair<StepKind, std::string_view>(step.kind, step.name); };
  std::set<std::pair<StepKind, std::string_view>> repeating;
  for (const Step& step : steps | std::views::reverse | std::views::take(repeating_steps_kept)) {
    repeating.insert(sort_of(step));
  }
  const auto last_other =
      std::find_if(steps.rbegin(), steps.rend(), [&](const Step& step) { return !repeating.contains(sort_of(step)); });
  const std::size_t kept = static_cast<std::size_t>(steps.rend() - last_other) + repeating_steps_kept;
  if (kept >= steps.size()) return;
  steps.resize(kept);
  recording.after = {};
  recording.cut = Cut::steps;
  const auto is_queued_later = [kept](const Work& work) { return work.queued_by >= kept; };
  recording.work.erase(std::ranges::find_if(recording.work, is_queued_later), recording.work.end());
  recording.left.clear();
}

}  // namespace phaseloop::trace
