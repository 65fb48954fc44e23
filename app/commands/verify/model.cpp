#include "app/commands/verify/model.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>
#include <utility>

#include "app/cli/requests.hpp"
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

// Notes how many decisions a run had made when its output stopped being the start of `wanted`.
class DivergenceWatch final : public TraceSink {
 public:
  DivergenceWatch(std::string_view wanted, const Path& path) : wanted_(wanted), path_(path) {}

  void printed(int descriptor, std::string_view text) override {
    if (descriptor != 1 || decisions_) return;
    const std::size_t shared = std::min(text.size(), wanted_.size());
    if (!wanted_.starts_with(text.substr(0, shared))) decisions_ = path_.branches.size();
    wanted_.remove_prefix(shared);
  }

  [[nodiscard]] std::size_t useful_decisions() const { return decisions_.value_or(path_.branches.size()); }

 private:
  std::string_view wanted_;
  const Path& path_;
  std::optional<std::size_t> decisions_;
};

// No decision after a wrong line can mend that line, so leaving those out makes wide bounds affordable.
std::optional<Order> search_for(const Sighting& wanted, const js::RunRequest& request, const SearchBounds& bounds,
                                const Tally& tally) {
  const Pattern pattern = tally.pattern_of(wanted);
  const auto run = [&](const Schedule& schedule, Path& path, Millis jitter) {
    DivergenceWatch watch(pattern.fixed_start(), path);
    Outcome outcome = js::run_script(request, schedule, {.sink = &watch, .path = &path, .jitter = jitter});
    path.branches.resize(watch.useful_decisions());
    return outcome;
  };
  const auto is_wanted = [&](const Order& order) { return pattern.fits(order.outcome.out, order.outcome.exit_code); };
  const SearchResult result =
      search(run, bounds,
             {.progress = [&](const SearchResult& so_far) { return std::ranges::none_of(so_far.orders, is_wanted); }});
  const auto found = std::ranges::find_if(result.orders, is_wanted);
  return found == result.orders.end() ? std::nullopt : std::optional(*found);
}

void predict_within(SearchBounds bounds, const Exploration& exploration, Tally& tally) {
  bounds.max_runs = std::max(bounds.max_runs, SearchBounds{}.max_runs);
  for (std::size_t index = 0; index < exploration.requests.size(); ++index) {
    const js::RunRequest& request = exploration.requests[index];
    for (const Sighting& sighting : tally.unpredicted()) {
      const auto order = search_for(sighting, request, bounds, tally);
      if (!order) continue;
      tally.add(Prediction{
          .out = order->outcome.out,
          .exit_code = sighting.exit_code,
          .schedule = order->schedule,
          .request = index,
          .token = token_for(request, order->schedule, order->outcome),
          .widened = bounds.jitter > exploration.bounds.jitter || bounds.delays > exploration.bounds.delays});
    }
  }
}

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

void look_again(const Exploration& exploration, Tally& tally) {
  if (!exploration.complete()) predict_within(exploration.bounds, exploration, tally);
}

void widen(const Exploration& exploration, Tally& tally) {
  constexpr std::array<Price, 2> steps{
      {{.jitter = 20, .delays = 6}, {.jitter = widest_jitter, .delays = widest_delays}}};
  SearchBounds bounds = exploration.bounds;
  for (const Price step : steps) {
    bounds.jitter = std::max(bounds.jitter, step.jitter);
    bounds.delays = std::max(bounds.delays, step.delays);
    predict_within(bounds, exploration, tally);
  }
}

}  // namespace phaseloop::app
