#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bindings/engine/heap.hpp"
#include "bindings/engine/rejections.hpp"
#include "bindings/engine/value.hpp"
#include "core/loop/monitor.hpp"
#include "core/loop/program.hpp"

namespace phaseloop::js {

class Host;
class Probes;

// One QuickJS runtime with its context, its job queue and its built-in modules.
class Realm {
 public:
  // Without a host it is a bare realm for tools such as the parser: it has no clock and no limits.
  explicit Realm(Host* host = nullptr);
  Realm(const Realm&) = delete;
  Realm& operator=(const Realm&) = delete;
  ~Realm();

  static Realm& of(JSContext* ctx) { return *static_cast<Realm*>(JS_GetContextOpaque(ctx)); }

  [[nodiscard]] JSContext* context() const { return context_.get(); }
  [[nodiscard]] JSRuntime* runtime() const { return runtime_.get(); }
  Heap& heap() { return heap_; }
  [[nodiscard]] Host& host() const { return *host_; }
  [[nodiscard]] bool has_host() const { return host_ != nullptr; }
  [[nodiscard]] Value global() const { return Value::adopt(context(), JS_GetGlobalObject(context())); }
  [[nodiscard]] Value string(std::string_view text) const { return Value::string(context(), text); }

  // The exports of "bindings/x/y.ts", "npm:NAME" or "native:NAME", which is evaluated on first use.
  Value require(std::string_view id);
  [[nodiscard]] static bool can_require(std::string_view id);

  // This realm's one State, made on first use from a Realm& and destroyed while the context still lives.
  template <typename State>
  State& state() {
    static const std::size_t slot = new_state_slot();
    if (slot >= states_.size() || !states_[slot]) add_state(slot, std::make_shared<State>(*this));
    return *static_cast<State*>(states_[slot].get());
  }

  // The way into script from a loop. If `enter` throws, the error is kept for take_error().
  template <typename Function>
  Completion attempt(Function&& enter) noexcept {
    Completion completion = Completion::returned;
    try {
      std::forward<Function>(enter)();
    } catch (const std::exception& error) {
      raise(error);
      completion = keep_error();
    }
    async_context_ = {};
    return completion;
  }
  // Takes the context's pending exception.
  Completion keep_error() noexcept;
  Value take_error() { return std::exchange(error_, {}); }
  // The async context in which that error was thrown.
  Value take_error_context() { return std::exchange(error_context_, {}); }
  // Makes a C++ exception the context's pending one, unless it is a Thrown and so is already.
  void raise(const std::exception& error) const noexcept;

  // Gives an error that the engine threw the host's wording, and leaves any other value alone. Call it wherever a
  // thrown value is about to reach script.
  void reword(JSValueConst thrown) noexcept;
  using Reworder = void (*)(Realm& realm, const Value& error);
  void reword_errors_with(Reworder reworder) { reworder_ = reworder; }

  [[nodiscard]] bool has_jobs() const { return JS_IsJobPending(runtime()) != 0; }
  Completion run_job();
  Rejections& rejections() { return rejections_; }

  // Null but in a traced run.
  [[nodiscard]] Probes* probes() const { return probes_; }
  void set_probes(Probes* probes) { probes_ = probes; }

  // What AsyncLocalStorage sees. A StoredCallback takes it along, and every callback and job clears it.
  Value& async_context() { return async_context_; }

  // Once the run has stopped, script must unwind and no native may act.
  [[nodiscard]] bool is_stopped() const { return monitor_ != nullptr && monitor_->stopped(); }
  [[noreturn]] void unwind() const;

  // The innermost "file:line" of the user's own code that is running now, or nothing.
  std::string current_line();
  std::string current_stack();

 private:
  struct FreeRuntime {
    void operator()(JSRuntime* runtime) const { JS_FreeRuntime(runtime); }
  };
  struct FreeContext {
    void operator()(JSContext* context) const { JS_FreeContext(context); }
  };

  static std::size_t new_state_slot();
  void add_state(std::size_t slot, std::shared_ptr<void> state);
  void track_rejection(JSValueConst promise, JSValueConst reason, bool handled) noexcept;
  void note_where_stopped(JSValueConst error) noexcept;

  Host* host_;
  Monitor* monitor_;
  Heap heap_;
  std::unique_ptr<JSRuntime, FreeRuntime> runtime_;
  std::unique_ptr<JSContext, FreeContext> context_;
  Value error_constructor_;
  Value require_function_;
  std::unordered_map<std::string_view, Value> modules_;
  std::vector<std::shared_ptr<void>> states_;
  std::vector<std::size_t> slots_by_age_;
  Rejections rejections_;
  Probes* probes_ = nullptr;
  Reworder reworder_ = nullptr;
  Value error_;
  Value error_context_;
  Value async_context_;
};

}  // namespace phaseloop::js
