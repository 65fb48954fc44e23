#include "app/commands/verify/observer.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t usual_node_runs = 20;
constexpr std::size_t usual_browser_runs = 10;
constexpr std::size_t fewest_runs = 2;
constexpr std::chrono::milliseconds time_for_runs{15'000};

std::size_t runs_for(const VerifyOptions& options, const RealScript& script, std::size_t usual) {
  const auto affordable = time_for_runs / std::max(script.duration, std::chrono::milliseconds(1));
  return options.runs.value_or(std::clamp(static_cast<std::size_t>(affordable), fewest_runs, usual));
}

class NodeObserver final : public Observer {
 public:
  explicit NodeObserver(const Options& options) : options_(options), node_(options.verify.node) {}

  [[nodiscard]] const RuntimeIdentity& identity() const override { return node_.identity(); }
  [[nodiscard]] std::string why_not_steerable() const override { return node_.why_not_steerable(); }

  // One run in three is plain, since plain runs mostly print the same.
  void observe(const RealScript& script, Tally& tally) override {
    const std::size_t runs = runs_for(options_.verify, script, usual_node_runs);
    for (std::size_t run = 0; run < runs; ++run) {
      const bool plain = run % 3 == 0 || !why_not_steerable().empty();
      const auto seed = static_cast<unsigned>((options_.bounds.seed * runs) + run);
      add_run(plain ? node_.plain(script) : node_.at_random(script, seed), script, tally);
    }
  }

  void steer(const RealScript& script, const std::string& plan, Tally& tally) override {
    add_run(node_.along(script, plan), script, tally);
  }

 private:
  void add_run(const Invocation& invocation, const RealScript& script, Tally& tally) const {
    const bool steered = !invocation.environment.empty();
    tally.add(Observation{.sighting = node_.run(invocation, script),
                          .steered_runs = steered ? 1U : 0U,
                          .command = steered ? invocation.command_line() : ""});
  }

  const Options& options_;
  RealNode node_;
};

class BrowserObserver final : public Observer {
 public:
  explicit BrowserObserver(const VerifyOptions& options) : options_(options), browser_(*options.browser) {}

  [[nodiscard]] const RuntimeIdentity& identity() const override { return browser_.identity(); }
  [[nodiscard]] std::string why_not_steerable() const override { return "only Node can be steered"; }

  void observe(const RealScript& script, Tally& tally) override {
    for (Sighting& sighting : browser_.run(script, runs_for(options_, script, usual_browser_runs))) {
      tally.add(Observation{.sighting = std::move(sighting)});
    }
  }

 private:
  const VerifyOptions& options_;
  RealBrowser browser_;
};

// What `verify --json` printed earlier, perhaps on another machine.
class RecordedObserver final : public Observer {
 public:
  explicit RecordedObserver(const std::string& file) {
    constexpr std::size_t largest_recording = std::size_t{256} << 20U;
    const auto text = RealFileSystem().read_file(file, largest_recording);
    if (!text) throw RealRunError("cannot read " + escape_controls(file) + ": " + uv_strerror(text.error()));
    try {
      const auto recording = nlohmann::json::parse(*text);
      identity_ = {.name = recording.value("runtime", "a recording"), .host = recording.value("host", "node")};
      for (const auto& order : recording.at("orders")) {
        observations_.push_back({.sighting = {.out = order.at("stdout"), .exit_code = order.at("exitCode")},
                                 .runs = order.at("observed"),
                                 .steered_runs = order.value("steered", 0U)});
      }
    } catch (const nlohmann::json::exception& error) {
      throw RealRunError(escape_controls(file) + " is not what verify --json prints: " + escape_controls(error.what()));
    }
  }

  [[nodiscard]] const RuntimeIdentity& identity() const override { return identity_; }
  [[nodiscard]] std::string why_not_steerable() const override { return "the runs come from a recording"; }

  void observe(const RealScript& /*script*/, Tally& tally) override {
    for (const Observation& observation : observations_) {
      if (observation.runs > 0) tally.add(observation);
    }
  }

 private:
  RuntimeIdentity identity_;
  std::vector<Observation> observations_;
};

}  // namespace

std::unique_ptr<Observer> Observer::create(const Options& options) {
  if (options.verify.recording) return std::make_unique<RecordedObserver>(*options.verify.recording);
  if (options.verify.browser) {
    RealBrowser::require_possible(options.page);
    return std::make_unique<BrowserObserver>(options.verify);
  }
  if (names_a_page(options) || !options.page_flag.empty()) {
    throw RealRunError("Node takes no " + (options.page_flag.empty() ? "HTML file" : options.page_flag) +
                       "; add --browser chromium or --browser firefox");
  }
  return std::make_unique<NodeObserver>(options);
}

}  // namespace phaseloop::app
