#include "bindings/run.hpp"

#include <memory>
#include <stdexcept>
#include <utility>

#include "bindings/node/node_host.hpp"
#include "bindings/web/browser_host.hpp"
#include "core/driver/virtual/virtual_driver.hpp"
#include "core/loop/run_in_progress.hpp"
#include "core/loop/uv_loop.hpp"

namespace phaseloop::js {
namespace {

class KeptOutput final : public Output {
 public:
  explicit KeptOutput(Outcome& outcome) : outcome_(outcome) {}
  void write(int descriptor, std::string_view text) override {
    (descriptor == 1 ? outcome_.out : outcome_.err) += text;
    if (RunInProgress::on_print != nullptr) RunInProgress::on_print(descriptor, text);
  }

 private:
  Outcome& outcome_;
};

const CostTable& current_costs_of(const HostProfile& profile) {
  if (profile.node) return *profile.node->costs;
  const browser::Profile* browser = browser::find_profile(profile.name);
  if (browser == nullptr) throw std::invalid_argument("there is no host named " + profile.name);
  return *browser->costs;
}

const CostTable& costs_for(const RunRequest& request) {
  return current_costs_of(request.host).in_version(request.cost_version);
}

std::unique_ptr<Host> make_host(const Host::Surroundings& surroundings) {
  if (!surroundings.request.host.node) return std::make_unique<BrowserHost>(surroundings);
  return std::make_unique<NodeHost>(surroundings);
}

std::unique_ptr<Driver> make_driver(const RunRequest& request, const RunObservers& observers, uv_loop_t* loop,
                                    Chooser& chooser, Monitor& monitor) {
  if (request.make_driver != nullptr) return request.make_driver(loop, chooser, monitor);
  auto driver = std::make_unique<VirtualDriver>(
      loop, chooser, monitor, costs_for(request),
      Reach{
          .root = request.confined_to.value_or(""), .start_child = request.start_child, .input = request.script.input});
  if (observers.record_computation != nullptr) driver->clock().record_computation(*observers.record_computation);
  if (observers.replay_computation != nullptr) driver->clock().replay_computation(*observers.replay_computation);
  return driver;
}

// Compiling a framework takes longer than the wait for the first input. On the real clock, that input would find an
// empty page, so the start of the page is first run on the virtual one, which leaves its files compiled.
void compile_ahead_of_input(const RunRequest& request) {
  if (request.make_driver == nullptr || request.page.inputs.empty()) return;
  if (!request.script.is_markup() && !request.script.source.contains("import")) return;
  RunRequest start = request;
  start.make_driver = nullptr;
  start.page.inputs.clear();
  start.limits.steps.callbacks = 50;
  run_script(start);
}

}  // namespace

Outcome run_script(const RunRequest& request, const Schedule& schedule, const RunObservers& observers) {
  compile_ahead_of_input(request);
  Outcome outcome;
  const RunInProgress in_progress(outcome);
  KeptOutput kept(outcome);
  Chooser chooser(schedule, observers.path, observers.jitter);
  Monitor monitor(request.limits.steps, observers.sink);
  const BorrowedLoop loop;
  const auto driver = make_driver(request, observers, loop.get(), chooser, monitor);
  const auto host = make_host({.request = request,
                               .driver = *driver,
                               .output = observers.output != nullptr ? *observers.output : kept,
                               .costs = costs_for(request),
                               .probed_by = observers.probes});

  if (request.operations_ahead != 0) host->move_operation_count(request.operations_ahead);
  if (observers.before) observers.before(*host);
  const int exit_code = host->run();
  outcome.stop = monitor.stop_reason();
  if (!is_limit(outcome.stop)) outcome.exit_code = exit_code;
  outcome.stopped_at = host->stopped_at();
  outcome.order_digest = monitor.order_digest();
  outcome.misfit = chooser.unused_departure();
  outcome.tests = host->tests().take_results();
  outcome.out_of_time = host->is_out_of_time();
  outcome.gaps = host->take_gaps();
  if (observers.after) observers.after(*host, outcome);

  // Tearing down is no part of the run.
  monitor.set_sink(nullptr);
  monitor.stop(Stop::exited);
  return outcome;
}

}  // namespace phaseloop::js
