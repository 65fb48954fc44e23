#pragma once

#include <deque>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/engine/stored_callback.hpp"
#include "phases/node/loop.hpp"

namespace phaseloop::js {

class ScriptThread;

// A script running on Node's loop: its ticks, its errors, and the life of its process.
class NodeHost : public Host, private Program {
 public:
  explicit NodeHost(const Surroundings& surroundings);
  ~NodeHost() override;

  static NodeHost& of(const Call& call) { return static_cast<NodeHost&>(call.host()); }
  static NodeHost& of(const Realm& realm) { return static_cast<NodeHost&>(realm.host()); }

  int run() override;
  // The same, a part at a time. Says whether more is to come.
  bool advance();
  [[nodiscard]] int exit_code() const { return final_exit_code_ & 0xFF; }
  [[nodiscard]] bool has_begun_exit() const { return exiting_; }
  void spend(Nanos computation) override;
  Nanos script_time() override;
  [[nodiscard]] Nanos peek_time() const override;
  Realm& realm() override { return realm_; }
  void describe_rules(const Value& rules) const override;
  void report_exception(Realm& realm, Value error) override;
  bool has_unfinished_work() override { return Host::has_unfinished_work() || loop_.timers().keeps_loop_alive(); }
  void note_module_load(std::string_view id) override;

  node::Loop& loop() { return loop_; }
  [[nodiscard]] bool has(Switch which) const { return request().host.has(which); }
  [[nodiscard]] bool has(node::Switch which) const { return loop_.profile().has(which); }
  [[nodiscard]] const Value& process() const { return process_; }

  // Null until the program has a worker.
  [[nodiscard]] ScriptThread* thread() const { return thread_; }
  void set_thread(ScriptThread& thread) { thread_ = &thread; }

  void queue_tick(StoredCallback callback);
  // process.exit(): runs the exit listeners, stops the run and unwinds the script.
  [[noreturn]] void exit();
  // The exit code if the loop runs dry and the script has set none, as after an unsettled top-level await.
  void set_default_exit_code(int code) { default_exit_code_ = code; }
  // Has the error that is about to be thrown reported as coming from a promise.
  void mark_as_rejection(Value error) { raised_rejection_ = std::move(error); }

 protected:
  virtual void enter();
  virtual void show_uncaught(const Value& error);

 private:
  struct Tick {
    WorkId id;
    StoredCallback callback;
  };

  [[nodiscard]] WorkId next_tick() const override { return ticks_.empty() ? no_work_id : ticks_.front().id; }
  Completion run_tick() override;
  [[nodiscard]] bool has_jobs() const override { return realm_.has_jobs(); }
  Completion run_job() override { return realm_.run_job(); }
  [[nodiscard]] bool has_rejections() const override { return !rejections_.empty(); }
  Reported report_rejections() override;
  void report_uncaught() override;

  // Says whether anything listened.
  bool emit(const char* event, JSValueConst argument);
  void emit_exit();
  void die(const Value& error, int exit_code);
  int exit_code_or(int fallback);

  // The loop comes first, so that what the realm holds can still close its handles.
  node::Loop loop_;
  Realm realm_;
  Rejections& rejections_;
  Value process_;
  std::deque<Tick> ticks_;
  // A rejection's error, while it is being raised as an uncaught exception.
  std::optional<Value> raised_rejection_;
  ScriptThread* thread_ = nullptr;
  bool entered_ = false;
  bool exiting_ = false;
  int default_exit_code_ = 0;
  int final_exit_code_ = 0;
};

// The `process` object with what C++ implements of it, and the other globals.
Value new_process(Realm& realm);
void install_node_globals(NodeHost& host);

}  // namespace phaseloop::js
