#include "bindings/node/workers/script_thread.hpp"

#include <algorithm>
#include <utility>

#include "bindings/modules/entry.hpp"
#include "bindings/node/net/socket_table.hpp"
#include "bindings/node/ports/open_ports.hpp"
#include "bindings/node/workers/thread_group.hpp"
#include "core/loop/uv_loop.hpp"
#include "core/trace/thread_sink.hpp"

namespace phaseloop::js {
namespace {

// See docs/virtual-io.md.
constexpr Nanos first_worker_creation = 7 * millisecond;
constexpr Nanos worker_creation = millisecond;
constexpr Nanos worker_start = 50 * millisecond;
constexpr Nanos quickest_worker_start = 8 * millisecond;
constexpr Nanos worker_teardown = 2 * millisecond;

// A thread with a clock of its own can go so many slices ahead, and the others catch up later.
constexpr Nanos slices_alone = 200;
constexpr int terminated_exit_code = 1;
constexpr const char* worker_bootstrap = "bindings/node/workers/bootstrap.ts";

}  // namespace

class WorkerHost final : public NodeHost {
 public:
  WorkerHost(const Surroundings& surroundings, std::string setup) : NodeHost(surroundings), setup_(std::move(setup)) {}

  void note_module_load(std::string_view id) override {
    NodeHost::note_module_load(id);
    const bool has_sockets = id == "bindings/node/net/socket.ts" || id == "bindings/node/lib/dgram.ts";
    if (has_sockets && !realm().state<SocketTable>().network->reaches_other_machines()) {
      note_gap(GapKind::ignored, "sockets between a worker and other threads");
    }
  }

 private:
  void enter() override { realm().require(worker_bootstrap).call_method("start", {realm().string(setup_).get()}); }
  void show_uncaught(const Value& error) override {
    realm().require(worker_bootstrap).call_method("reportUncaught", {error.get()});
  }

  std::string setup_;
};

namespace {

RunRequest request_for_worker(RunRequest request) {
  request.script = {.path = "[worker eval]", .name = "[worker eval]", .preloads = request.script.preloads};
  request.waived_charges.clear();
  return request;
}

FineInstant start_of_worker(NodeHost& parent, bool is_first, ThreadSink& sink) {
  Clock& clock = parent.clock();
  clock.charge_runtime(is_first ? first_worker_creation : worker_creation);
  // That includes opening the parent's standard output.
  for (const Cost included : {Cost::net_load, Cost::log}) clock.next_cost(included);
  const WorkId start = parent.monitor().queue(StepKind::io, "start of the worker");
  sink.starts_as(ThreadSink::in_trace(start, parent.thread()->id()));
  return clock.place(PointKind::request, clock.present(), worker_start, quickest_worker_start);
}

}  // namespace

class ScriptThread::Body {
 public:
  Body(NodeHost& main, NodeHost& parent, std::uint32_t id, std::string setup)
      : request(request_for_worker(main.request())),
        sink(main.monitor(), id),
        monitor(request.limits.steps, main.monitor().sink() != nullptr ? &sink : nullptr),
        driver(parent.driver().open_thread(uv.get(), monitor, start_of_worker(parent, id == 1, sink))),
        host({.request = request,
              .driver = *driver,
              .output = main.output(),
              .costs = main.costs(),
              .probed_by = main.probed_by()},
             std::move(setup)) {}
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;
  ~Body() {
    monitor.set_sink(nullptr);
    monitor.stop(Stop::exited);
  }

  RunRequest request;
  ThreadSink sink;
  Monitor monitor;
  BorrowedLoop uv;
  std::unique_ptr<Driver> driver;
  WorkerHost host;
};

ScriptThread::ScriptThread(ThreadGroup& group, NodeHost& main) : group_(group), host_(&main) { main.set_thread(*this); }

ScriptThread::ScriptThread(ScriptThread& parent, std::uint32_t id, std::string setup, int exits)
    : group_(parent.group_),
      parent_(&parent),
      id_(id),
      exits_(exits),
      body_(std::make_unique<Body>(group_.main(), parent.host(), id, std::move(setup))),
      host_(&body_->host) {
  host_->set_thread(*this);
}

ScriptThread::~ScriptThread() = default;

bool ScriptThread::advance() {
  began_at_ = host_->clock().peek();
  computed_ = busy_when_others_ran_ = 0;
  ScriptThread& under = group_.switch_to(*this);
  const bool goes_on = host_->advance();
  group_.switch_to(under);
  if (parent_ == nullptr) return goes_on;
  for (Gap& gap : host_->take_gaps()) group_.note_gap(std::move(gap));
  if (!goes_on) end();
  return goes_on;
}

void ScriptThread::end() {
  ended_ = true;
  NodeHost& main = group_.main();
  if (const Stop why = host_->monitor().stop_reason(); is_limit(why)) {
    main.note_stopped_at(host_->stopped_at());
    main.monitor().stop(why);
  }
  const FineInstant now = host_->clock().present();
  const bool was_cut_short = was_stopped_by(now);
  const FineInstant when = was_cut_short ? terminated_at_.value_or(now) : now;
  group_.note_end(*this, when);
  // On its way out in spite of `terminate`, it still has its own exit code.
  if (!was_cut_short && (!terminated_at_ || host_->has_begun_exit())) announce_exit(host_->exit_code(), now, true);
  body_->sink.drop_all();
  if (!keeps_realm_) body_.reset();
}

void ScriptThread::run_entry(std::string path, std::string source, InputType type) {
  Script& script = body_->request.script;
  script.name = script.path = std::move(path);
  script.source = std::move(source);
  script.input_type = type;
  js::run_entry(host_->realm());
}

// The parent is told from here, since the worker may be under another thread on the stack.
void ScriptThread::terminate() {
  if (terminated_at_) return;
  const FineInstant now = parent_->host().clock().present();
  terminated_at_ = now;
  stop_at(now);
  announce_exit(terminated_exit_code, now, false);
}

bool ScriptThread::was_stopped_by(FineInstant moment) {
  return terminated_at_ && !group_.main().driver().chooser().no_later(moment, *terminated_at_);
}

void ScriptThread::announce_exit(int code, FineInstant when, bool is_its_own) {
  const std::string text = "[" + std::to_string(id_) + "," + std::to_string(code) + (is_its_own ? ",true]" : "]");
  group_.send_to(*parent_, exits_,
                 {.from = is_its_own ? this : nullptr,
                  .sent = when,
                  .delay = worker_teardown,
                  .text = text,
                  .label = "exit of the worker"});
}

void ScriptThread::note_busy(Nanos computation) {
  computed_ += computation;
  // Were a worker to spin on top of the main thread, nothing could terminate it.
  if (parent_ == nullptr && !is_watchful_) return;
  const Clock& clock = host_->clock();
  const Nanos busy = std::max(computed_, clock.peek() - began_at_);
  const Nanos alone = is_watchful_ ? 0 : slices_alone * clock.computation_slice();
  if (busy < alone || busy - busy_when_others_ran_ < millisecond) return;
  busy_when_others_ran_ = busy;
  let_others_catch_up();
}

void ScriptThread::hear_of_exits(int port) {
  if (loop().check().empty()) return;
  // After a shorter part, every exit that could have arrived was announced before the part began.
  if (host_->clock().peek() - began_at_ >= worker_teardown) let_others_catch_up();
  host_->realm().state<OpenPorts>().by_id.at(port).deliver();
}

void ScriptThread::let_others_catch_up() {
  group_.threads().run_others(*this);
  if (group_.threads().has_lost_order()) {
    group_.note_gap({.kind = GapKind::ignored, .what = "the order of threads that are busy at the same time"});
  }
}

}  // namespace phaseloop::js
