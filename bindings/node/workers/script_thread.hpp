#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "bindings/node/node_host.hpp"
#include "phases/node/threads.hpp"

namespace phaseloop::js {

class ThreadGroup;

// The main thread or a worker. It lasts for the whole run, but a worker's realm and loop go when it ends.
class ScriptThread final : public node::Thread {
 public:
  ScriptThread(ThreadGroup& group, NodeHost& main);
  // `setup` is for bindings/node/workers/bootstrap.ts. The parent's port `exits` hears when it has ended.
  ScriptThread(ScriptThread& parent, std::uint32_t id, std::string setup, int exits);
  ~ScriptThread() override;

  node::Loop& loop() override { return host_->loop(); }
  bool advance() override;

  [[nodiscard]] ThreadGroup& group() const { return group_; }
  [[nodiscard]] std::uint32_t id() const { return id_; }
  [[nodiscard]] bool has_ended() const { return ended_; }
  [[nodiscard]] bool is_child_of(const ScriptThread& thread) const { return parent_ == &thread; }
  [[nodiscard]] NodeHost& host() const { return *host_; }

  // A worker's own script, which it reads when it has started.
  void run_entry(std::string path, std::string source, InputType type);
  void terminate();
  // Whether something that it did at `moment` did not happen after all, since it had been terminated by then.
  bool was_stopped_by(FineInstant moment);

  // Delivers what the port has, once the workers that have ended by now have told it so.
  void hear_of_exits(int port);

  void note_busy(Nanos computation);
  // It may be waiting for another thread without going back to its loop.
  void note_watchful() { is_watchful_ = true; }
  // Other threads use memory of its realm.
  void keep_realm() { keeps_realm_ = true; }

 private:
  class Body;

  void end();
  void let_others_catch_up();
  void announce_exit(int code, FineInstant when, bool is_its_own);

  ThreadGroup& group_;
  ScriptThread* parent_ = nullptr;
  std::uint32_t id_ = 0;
  int exits_ = 0;
  std::unique_ptr<Body> body_;
  NodeHost* host_;
  std::optional<FineInstant> terminated_at_;
  // Since its part began.
  Nanos began_at_ = 0;
  Nanos computed_ = 0;
  Nanos busy_when_others_ran_ = 0;
  bool is_watchful_ = false;
  bool keeps_realm_ = false;
  bool ended_ = false;
};

}  // namespace phaseloop::js
