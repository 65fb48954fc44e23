#include "bindings/engine/realm.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <limits>
#include <new>
#include <ranges>

#include "bindings/engine/backtrace_line.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/time_and_chance.hpp"
#include "bindings/rewrite/hook_functions.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {
namespace {

// QuickJS keeps its frames on the native stack, and needs this much to go as deep as Node does.
constexpr rlim_t script_stack = rlim_t{24} << 20U;
constexpr rlim_t native_stack_margin = rlim_t{4} << 20U;

// The main thread's stack grows on demand up to its limit, which a process may raise as it runs.
std::size_t grow_stack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, std::max(limit.rlim_cur, script_stack + native_stack_margin));
  setrlimit(RLIMIT_STACK, &limit);
  return std::min(script_stack, limit.rlim_cur - std::min(native_stack_margin, limit.rlim_cur / 2));
}

}  // namespace

Realm::Realm(Host* host)
    : host_(host),
      monitor_(host == nullptr ? nullptr : &host->monitor()),
      heap_(host == nullptr ? std::numeric_limits<std::size_t>::max() / 2 : host->request().limits.memory_bytes,
            [this] {
              if (monitor_ != nullptr) monitor_->stop(Stop::memory);
            }),
      runtime_(heap_.new_runtime()) {
  if (!runtime_) throw std::bad_alloc();
  static const std::size_t stack_size = grow_stack();
  JS_SetMaxStackSize(runtime(), stack_size);
  context_.reset(JS_NewContext(runtime()));
  if (!context_) throw std::bad_alloc();
  JS_SetContextOpaque(context(), this);
  error_constructor_ = global()["Error"];
  install_hook_functions(*this);
  if (host == nullptr) return;

  install_date(*this);
  install_math_random(*this);
  JS_SetInterruptHandler(
      runtime(), [](JSRuntime*, void* owner) { return static_cast<Host*>(owner)->on_interrupt() ? 1 : 0; }, host);
  JS_SetHostPromiseRejectionTracker(
      runtime(),
      [](JSContext* ctx, JSValueConst promise, JSValueConst reason, JS_BOOL handled, void*) {
        of(ctx).track_rejection(promise, reason, handled != 0);
      },
      nullptr);
}

Realm::~Realm() {
  JS_SetInterruptHandler(runtime(), nullptr, nullptr);
  JS_SetHostPromiseRejectionTracker(runtime(), nullptr, nullptr);
  for (const std::size_t slot : slots_by_age_ | std::views::reverse) states_[slot].reset();
}

std::size_t Realm::new_state_slot() {
  static std::size_t slots = 0;
  return slots++;
}

void Realm::add_state(std::size_t slot, std::shared_ptr<void> state) {
  states_.resize(std::max(states_.size(), slot + 1));
  states_[slot] = std::move(state);
  slots_by_age_.push_back(slot);
}

void Realm::raise(const std::exception& error) const noexcept {
  if (dynamic_cast<const Thrown*>(&error) != nullptr) return;
  JS_ThrowInternalError(context(), "%s", error.what());
}

Completion Realm::keep_error() noexcept {
  Value error = Value::adopt(context(), JS_GetException(context()));
  reword(error.get());
  if (is_stopped()) note_where_stopped(error.get());
  error_ = std::move(error);
  return Completion::threw;
}

void Realm::reword(JSValueConst thrown) noexcept {
  if (reworder_ == nullptr || JS_IsError(context(), thrown) == 0 || is_stopped()) return;
  try {
    reworder_(*this, Value::retain(context(), thrown));
  } catch (const std::exception&) {
    // Out of stack or memory: the error keeps the wording that it has.
    JS_FreeValue(context(), JS_GetException(context()));
  }
}

Completion Realm::run_job() {
  const int status = probes_ == nullptr ? JS_ExecutePendingJob(runtime(), nullptr) : probes_->run_job();
  async_context_ = {};
  return status < 0 ? keep_error() : Completion::returned;
}

void Realm::unwind() const {
  JS_ThrowInternalError(context(), "interrupted");
  JS_SetUncatchableException(context(), 1);
  throw Thrown{};
}

void Realm::track_rejection(JSValueConst promise, JSValueConst reason, bool handled) noexcept {
  // An async function turns even an uncatchable error into a rejection.
  if (is_stopped()) {
    note_where_stopped(reason);
  } else {
    reword(reason);
    rejections_.note(Value::retain(context(), promise), Value::retain(context(), reason), handled);
  }
}

void Realm::note_where_stopped(JSValueConst error) noexcept {
  if (!is_limit(monitor_->stop_reason()) || JS_IsError(context(), error) == 0) return;
  try {
    host_->note_stopped_at(first_user_line(Value::retain(context(), error)["stack"].to_string()));
  } catch (const Thrown&) {
    JS_FreeValue(context(), JS_GetException(context()));
  }
}

std::string Realm::current_line() { return first_user_line(current_stack()); }

std::string Realm::current_stack() {
  try {
    const Value error = Value::adopt(context(), JS_CallConstructor(context(), error_constructor_.get(), 0, nullptr));
    return error["stack"].to_string();
  } catch (const Thrown&) {
    JS_FreeValue(context(), JS_GetException(context()));
    return {};
  }
}

}  // namespace phaseloop::js
