#include "bindings/engine/realm.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <ranges>

#include "bindings/engine/backtrace_line.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/platform.hpp"
#include "bindings/engine/time_and_chance.hpp"
#include "bindings/rewrite/hook_functions.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {

Realm::Realm(Host* host)
    : host_(host),
      monitor_(host == nullptr ? nullptr : &host->monitor()),
      heap_(host == nullptr ? std::numeric_limits<std::size_t>::max() / 2 : host->request().limits.memory_bytes,
            [this] {
              if (monitor_ != nullptr) monitor_->stop(Stop::memory);
            }),
      runtime_(heap_.new_runtime()) {
  if (!runtime_) throw std::bad_alloc();
  JS_SetMaxStackSize(runtime(), stack_room().for_script);
  context_.reset(JS_NewContext(runtime()));
  if (!context_) throw std::bad_alloc();
  JS_SetContextOpaque(context(), this);
  error_constructor_ = global()["Error"];
  install_hook_functions(*this);
  if (host == nullptr) return;

  supply_newer_built_ins(*this);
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
  error_context_ = std::exchange(async_context_, {});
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
  if (status < 0) return keep_error();
  async_context_ = {};
  return Completion::returned;
}

void Realm::unwind() const {
  JS_ThrowInternalError(context(), "interrupted");
  make_uncatchable(context());
  throw Thrown{};
}

void Realm::track_rejection(JSValueConst promise, JSValueConst reason, bool handled) noexcept {
  // An async function turns even an uncatchable error into a rejection.
  if (is_stopped()) {
    note_where_stopped(reason);
  } else {
    reword(reason);
    if (probes_ != nullptr && !handled) probes_->rejected_with(reason);
    rejections_.note({.promise = Value::retain(context(), promise),
                      .reason = Value::retain(context(), reason),
                      .async_context = Value::retain(context(), async_context_.get())},
                     handled);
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
