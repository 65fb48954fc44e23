#include "bindings/node/node_host.hpp"

#include <string>
#include <utility>

#include "bindings/engine/lazy.hpp"
#include "bindings/language/language.hpp"
#include "bindings/modules/entry.hpp"
#include "bindings/node/workers/thread_group.hpp"
#include "bindings/releases/table.hpp"

namespace phaseloop::js {
namespace {

constexpr int uncaught_exit_code = 1;
constexpr int handler_failed_exit_code = 7;

// On newer releases it has a setter.
void assign_exit_code(const Value& process, int code) {
  check(JS_SetPropertyStr(process.context(), process.get(), "exitCode", Value::number(code).release()));
}

}  // namespace

NodeHost::NodeHost(const Surroundings& surroundings)
    : Host(surroundings),
      loop_(surroundings.driver, *this, *surroundings.request.host.node),
      realm_(this),
      rejections_(realm_.rejections()),
      process_(new_process(realm_)) {
  install_language(realm_);
  install_node_globals(*this);
}

NodeHost::~NodeHost() { loop_.drop_work(); }

int NodeHost::run() {
  bool goes_on = advance();
  while (goes_on && thread_ == nullptr) goes_on = advance();
  if (goes_on) thread_->group().threads().run();
  return exit_code();
}

void NodeHost::enter() { run_entry(realm_); }

bool NodeHost::advance() {
  if (!std::exchange(entered_, true)) loop_.run_main([this] { return realm_.attempt([this] { enter(); }); });
  Callback before_exit = [this] {
    return realm_.attempt([this] { emit("beforeExit", Value::number(exit_code_or(0)).get()); });
  };
  if (loop_.advance(before_exit)) return true;
  if (default_exit_code_ != 0 && !monitor().stopped()) {
    print(2, "Warning: Detected unsettled top-level await in " + request().script.name + "\n");
  }
  Completion listeners = Completion::returned;
  loop_.run_exit([&] { return listeners = realm_.attempt([this] { emit_exit(); }); });
  // No tick is queued any more, but rejections are still reported.
  if (listeners == Completion::returned && loop_.checkpoint().drain() == Completion::threw) {
    loop_.checkpoint().report_uncaught();
  }
  if (!monitor().stopped()) realm_.attempt([this] { final_exit_code_ = exit_code_or(default_exit_code_); });
  return false;
}

void NodeHost::spend(Nanos computation) {
  Host::spend(computation);
  if (thread_ != nullptr) thread_->note_busy(computation);
}

Nanos NodeHost::peek_time() const {
  return thread_ == nullptr ? Host::peek_time() : thread_->group().running().host().clock().peek();
}

Nanos NodeHost::script_time() {
  if (thread_ != nullptr) thread_->note_busy(0);
  return Host::script_time();
}

void NodeHost::describe_rules(const Value& rules) const {
  for (const SwitchRow& row : all_switches()) {
    rules.set(std::string(row.name).c_str(), Value::boolean(request().host.has(row.which)));
  }
}

void NodeHost::queue_tick(StoredCallback callback) {
  if (exiting_) return;
  const WorkId id = monitor().new_tick_id();
  monitor().queued({.id = id, .kind = StepKind::tick});
  ticks_.emplace_back(id, std::move(callback));
}

Completion NodeHost::run_tick() {
  StoredCallback callback = std::move(ticks_.front().callback);
  ticks_.pop_front();
  return callback.call();
}

// Node throws a listener's error again from a tick.
void NodeHost::report_exception(Realm& realm, Value error) {
  JSValue argument = error.get();
  queue_tick({realm, realm.require("bindings/node/rejections.ts")["rethrow"].get(), {&argument, 1}});
}

Program::Reported NodeHost::report_rejections() {
  bool restarts = false;
  const Completion completion = realm_.attempt([&] {
    const Value reporter = realm_.require("bindings/node/rejections.ts");
    while (const auto late = rejections_.next_handled_late()) {
      restarts = has(Switch::handled_rejection_restarts_drain);
      reporter.call_method("reportHandled", {late->promise.get()});
    }
    rejections_.begin_batch();
    while (auto rejection = rejections_.next_in_batch()) {
      if (rejection->handled && !has(Switch::reports_rejection_caught_in_batch)) continue;
      restarts = true;
      realm_.async_context() = std::move(rejection->async_context);
      Value error = reporter.call_method("reportUnhandled", {rejection->reason.get(), rejection->promise.get()});
      if (error.is_undefined()) continue;
      raised_rejection_ = std::move(error);
      loop_.checkpoint().report_uncaught();
      if (monitor().stopped()) return;
    }
  });
  return {.completion = completion, .restarts_drain = restarts || rejections_.has_new()};
}

void NodeHost::report_uncaught() {
  const bool from_promise = raised_rejection_.has_value();
  const Value error = from_promise ? *std::exchange(raised_rejection_, std::nullopt) : realm_.take_error();
  if (!from_promise) realm_.async_context() = realm_.take_error_context();
  bool handled = false;
  const Completion listeners = realm_.attempt([&] {
    handled =
        is_extended(process_) && realm_.require("bindings/node/rejections.ts")
                                     .call_method("offerUncaught", {error.get(), Value::boolean(from_promise).get()})
                                     .to_bool();
  });
  if (handled || monitor().stopped()) return;
  if (listeners == Completion::threw) {
    die(realm_.take_error(), handler_failed_exit_code);
    return;
  }
  int exit_code = uncaught_exit_code;
  // An error from an exit listener is lost behind the first.
  realm_.attempt([&] {
    if (!exiting_) {
      assign_exit_code(process_, uncaught_exit_code);
      emit_exit();
    }
    exit_code = exit_code_or(uncaught_exit_code);
  });
  if (!monitor().stopped()) die(error, exit_code);
}

void NodeHost::show_uncaught(const Value& error) { print(2, describe_uncaught(realm_, error)); }

void NodeHost::die(const Value& error, int exit_code) {
  realm_.attempt([&] { show_uncaught(error); });
  final_exit_code_ = exit_code;
  monitor().stop(Stop::exited);
}

void NodeHost::exit() {
  default_exit_code_ = 0;
  emit_exit();
  final_exit_code_ = exit_code_or(0);
  monitor().stop(Stop::exited);
  realm_.unwind();
}

void NodeHost::emit_exit() {
  if (std::exchange(exiting_, true) || !is_extended(process_)) return;
  process_.set("_exiting", Value::boolean(true));
  if (default_exit_code_ != 0) assign_exit_code(process_, exit_code_or(default_exit_code_));
  emit("exit", Value::number(exit_code_or(default_exit_code_)).get());
}

// Nothing can listen before `process` has been extended.
bool NodeHost::emit(const char* event, JSValueConst argument) {
  return is_extended(process_) && process_.call_method("emit", {realm_.string(event).get(), argument}).to_bool();
}

int NodeHost::exit_code_or(int fallback) {
  const Value code = process_["exitCode"];
  if (code.is_undefined() || JS_IsNull(code.get()) != 0) return fallback;
  std::int32_t number = 0;
  check(JS_ToInt32(realm_.context(), &number, code.get()));
  return number;
}

}  // namespace phaseloop::js
