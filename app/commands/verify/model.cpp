#include "app/commands/verify/model.hpp"

#include <unordered_map>

#include "app/real/shim/pilot.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/run.hpp"

namespace phaseloop::app {
namespace {

// The kernel takes no longer variable, and the shim lets a run go free where its plan ends.
constexpr std::size_t longest_plan = 100'000;

shim::Reader reader_at(PointKind kind) {
  if (kind == PointKind::timers_phase) return shim::Reader::timers_phase;
  return kind == PointKind::poll ? shim::Reader::wake : shim::Reader::node;
}

class PlanWriter final : public TraceSink {
 public:
  explicit PlanWriter(Rehearsal& rehearsal) : rehearsal_(rehearsal) {}

  void clock_read(PointKind kind, Millis time) override {
    rehearsal_.duration = std::chrono::milliseconds(time);
    if (rehearsal_.plan.size() > longest_plan) return;
    if (kind == PointKind::poll) last_wake_ = rehearsal_.plan.size();
    rehearsal_.plan += static_cast<char>(reader_at(kind)) + std::to_string(time);
  }

  void queued(const QueuedWork& work) override {
    if (work.on_pool) pool_ordinals_.emplace(work.id, pool_ordinals_.size());
  }

  // A request whose callback runs in a poll phase had finished by the time that poll returned.
  void step_began(const Step& step) override {
    const auto request = pool_ordinals_.find(step.id);
    if (request == pool_ordinals_.end() || rehearsal_.plan.size() > longest_plan) return;
    const std::string event = shim::completion + std::to_string(request->second);
    rehearsal_.plan.insert(last_wake_, event);
    last_wake_ += event.size();
  }

 private:
  Rehearsal& rehearsal_;
  std::unordered_map<WorkId, std::size_t> pool_ordinals_;
  std::size_t last_wake_ = 0;
};

}  // namespace

Rehearsal rehearse(const js::RunRequest& request, const Schedule& schedule) {
  Rehearsal rehearsal;
  PlanWriter writer(rehearsal);
  rehearsal.outcome = js::run_script(request, schedule, {.sink = &writer});
  return rehearsal;
}

std::string translate_for_browser(const js::RunRequest& request, const std::string& entry_name) {
  std::string translation = "{}";
  const auto ask = [&](js::Host& host, const Outcome& /*outcome*/) {
    js::Realm& realm = host.realm();
    const auto translate = [&] {
      const js::Value module = realm.require("bindings/web/modules/served_files.ts");
      translation = module.call_method("translation", {realm.string(entry_name).get()}).to_string();
    };
    // It fails after a run that did not end, and then the files are sent as they are.
    if (realm.attempt(translate) == Completion::threw) realm.take_error();
  };
  js::run_script(request, {}, {.after = ask});
  return translation;
}

void predict(const Exploration& exploration, Tally& tally) {
  for (const FoundOrder& order : exploration.orders) {
    if (!order.outcome.exit_code) continue;
    tally.add(Prediction{.out = order.outcome.out,
                         .exit_code = *order.outcome.exit_code,
                         .schedule = order.schedule,
                         .request = order.profiles.front(),
                         .token = order.token});
  }
}

}  // namespace phaseloop::app
