#include "core/trace/folding.hpp"

namespace phaseloop::trace {

void unfold_steps_that_matter(Recording& recording) {
  Step* callback = nullptr;
  for (Step& step : recording.steps) {
    if (step.kind != StepKind::tick && step.kind != StepKind::job) callback = &step;
    if (!step.starts_at && step.out.empty() && step.err.empty()) continue;
    step.inside.clear();
    if (callback != nullptr) callback->inside.clear();
  }
}

}  // namespace phaseloop::trace
