#include "core/trace/folding.hpp"

#include <algorithm>

namespace phaseloop::trace {
namespace {

bool is_news(const Event& event) {
  const auto* note = std::get_if<Noted>(&event);
  return std::holds_alternative<Painted>(event) ||
         (note != nullptr && (note->rule == Rule::message_unheard || note->rule == Rule::signal_ends));
}

}  // namespace

void unfold_steps_that_matter(Recording& recording) {
  Step* callback = nullptr;
  for (Step& step : recording.steps) {
    if (step.kind != StepKind::tick && step.kind != StepKind::job) callback = &step;
    if (!step.starts_at && step.out.empty() && step.err.empty() && std::ranges::none_of(step.during, is_news)) continue;
    step.inside.clear();
    if (callback != nullptr) callback->inside.clear();
  }
}

void drop_unheard_exit_events(Recording& recording) {
  const auto is_unheard = [](const Step& step) {
    return (step.kind == StepKind::before_exit || step.kind == StepKind::exit) && !step.starts_at &&
           step.during.empty();
  };
  std::vector<Event> after = unpack(recording.after);
  for (; !recording.steps.empty() && is_unheard(recording.steps.back()); recording.steps.pop_back()) {
    after.insert_range(after.begin(), unpack(recording.steps.back().before));
  }
  recording.after = pack(after);
  // Steps are named by index, so those with others behind them have to stay.
  for (Step& step : recording.steps) {
    if (is_unheard(step)) step.inside = built_in;
  }
}

}  // namespace phaseloop::trace
