#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ranges>

#include "app/analysis/hunt_line.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/verify/model.hpp"
#include "app/commands/verify/observer.hpp"
#include "app/commands/verify/report.hpp"
#include "app/commands/verify/second_look.hpp"
#include "app/real/files.hpp"

namespace phaseloop::app {
namespace {

constexpr int disagreement_exit_code = 1;

std::string name_of_copy(const js::Script& script, bool is_module) {
  if (script.is_markup()) return "page.html";
  if (script.path.ends_with("sx")) return "script" + script.path.substr(script.path.rfind('.'));
  return std::string(is_module ? "script.m" : "script.") + (script.path.ends_with(".ts") ? "ts" : "js");
}

// One `verify`: a script, and the runtime to hold it against.
class Verifier {
 public:
  explicit Verifier(const Options& options)
      : options_(options),
        script_(load_script(options)),
        observer_(Observer::create(options)),
        tally_(may_print_varying_numbers(script_.source)) {
    const bool is_module = script_.input_type == js::InputType::module || script_.path.ends_with(".mjs");
    const std::string copy = name_of_copy(script_, is_module);
    real_ = {.path = script_.is_file() ? (options.verify.browser ? script_.path : script_.name)
                                       : scratch_.emplace().add(copy, script_.source),
             .arguments = script_.arguments,
             .preloads = script_.preloads,
             .is_module = is_module,
             .is_page = script_.is_markup(),
             .page = options.page,
             .limit = std::chrono::ceil<std::chrono::milliseconds>(
                 std::chrono::duration<double>(options.verify.run_timeout_seconds))};
    if (options.verify.browser) {
      const js::RunRequest request = make_request(options, script_, choose_host("chromium", options).profiles.front());
      real_.translation = translate_for_browser(request, real_.path.substr(real_.path.find_last_of("/\\") + 1));
    }
  }

  [[nodiscard]] const std::string& translation() const { return real_.translation; }

  Verification compare_all_orders() {
    const HostChoice host =
        options_.hosts.empty() ? choose_host(observer_->identity().host, options_) : choose_single_host(options_);
    const Exploration exploration = explore(options_, script_, host);
    if (exploration.certainty.stop() == Stop::interrupted) throw Interrupted{SIGINT};
    predict(exploration, tally_);

    const FoundOrder& typical = exploration.orders.front();
    if (typical.outcome.exit_code)
      real_.duration = rehearse(exploration.request_of(typical), typical.schedule).duration;
    observer_->observe(real_, tally_);
    if (observer_->why_not_steerable().empty()) steer_towards_unobserved(exploration);
    take_second_look(exploration, options_.verify.widen, tally_);

    Verification verification = blank_verification(host.name);
    verification.incompleteness = exploration.certainty.in_words();
    verification.model_errors = typical.outcome.err;
    verification.orders = tally_.orders();
    return verification;
  }

  Verification reproduce_schedule() {
    Replay replay = make_replay(options_, script_);
    Rehearsal rehearsal = rehearse(replay.request, replay.schedule());
    if (!rehearsal.outcome.tests.empty() && script_.is_file()) {
      throw RealRunError("a test file's schedule is for phaseloop's own runner. To make the test fail on yours:\n  " +
                         escape_controls(hunt_line_for(script_)));
    }
    require_runtime_for(replay.request.host);
    if (replay.allow_for_added_lines(rehearsal.outcome)) rehearsal = rehearse(replay.request, replay.schedule());
    replay.check_fit(rehearsal.outcome);
    if (!rehearsal.outcome.exit_code)
      throw RealRunError("this schedule's run does not end, so it cannot be reproduced");
    tally_.add(Prediction{
        .out = rehearsal.outcome.out, .exit_code = *rehearsal.outcome.exit_code, .token = *options_.schedule});

    real_.duration = rehearsal.duration;
    if (observer_->why_not_steerable().empty()) observer_->steer(real_, rehearsal.plan, tally_);
    if (!tally_.orders().front().observation) observer_->observe(real_, tally_);
    Verification verification = blank_verification(replay.request.host.name);
    verification.orders = {tally_.orders().front()};
    return verification;
  }

 private:
  [[nodiscard]] Verification blank_verification(const std::string& host) const {
    return {.script = script_,
            .host = host,
            .runtime = observer_->identity().name,
            .why_not_steered = observer_->why_not_steerable()};
  }

  void require_runtime_for(const js::HostProfile& host) const {
    const RuntimeIdentity& runtime = observer_->identity();
    if (!options_.hosts.empty() || choose_host(runtime.host, options_).profiles.front().name == host.name) return;
    throw RealRunError("this schedule is for " + host.name + ", not " + runtime.name + "; name that runtime with " +
                       (host.node ? "--node" : "--browser") + ", or add --host " + host.name + " to try all the same");
  }

  void steer_towards_unobserved(const Exploration& exploration) {
    auto unobserved = tally_.orders() |
                      std::views::filter([](const TalliedOrder& order) { return !order.observation; }) |
                      std::views::take(options_.verify.max_steered);
    for (const TalliedOrder& order : unobserved) {
      const Prediction& wanted = *order.prediction;
      observer_->steer(real_, rehearse(exploration.requests[wanted.request], wanted.schedule).plan, tally_);
    }
  }

  const Options& options_;
  js::Script script_;
  std::unique_ptr<Observer> observer_;
  Tally tally_;
  // Holds a script that came in no file.
  std::optional<ScratchFolder> scratch_;
  RealScript real_;
};

int verify_and_report(const Options& options) {
  Verifier verifier(options);
  // For test/oracle/record, which keeps one browser open for many cases.
  if (std::getenv("PHASELOOP_ONLY_TRANSLATE") != nullptr) {
    print(verifier.translation());
    return 0;
  }
  const Verification verification = options.schedule ? verifier.reproduce_schedule() : verifier.compare_all_orders();
  const std::string report = options.json       ? verification_json(verification)
                             : options.schedule ? reproduction_report(verification, Terminal::detect())
                                                : verification_report(verification, options, Terminal::detect());
  print(report);
  const bool agrees =
      options.schedule ? verification.orders.front().observation.has_value() : !verification.has_unpredicted_order();
  return agrees ? 0 : disagreement_exit_code;
}

}  // namespace

int verify_command(const Options& options) {
  return as_command([&options] { return verify_and_report(options); });
}

}  // namespace phaseloop::app
