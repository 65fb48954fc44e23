#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bindings/node/workers/script_thread.hpp"

namespace phaseloop::js {

// All threads of a run, and what passes between them. It belongs to the main thread's realm.
class ThreadGroup {
 public:
  // One end of a channel between threads. Its other end has the address that differs in the last bit.
  using Address = std::uint32_t;

  struct Post {
    // It is lost if that thread turns out to have been terminated by then.
    ScriptThread* from = nullptr;
    FineInstant sent;
    Nanos delay = 0;
    // Empty when the other end has closed.
    std::optional<std::string> text;
    std::string label;
  };

  explicit ThreadGroup(Realm& main);
  static ScriptThread& thread_of(Realm& realm);

  [[nodiscard]] NodeHost& main() const { return main_; }
  node::Threads& threads() { return threads_; }
  void note_gap(Gap gap);
  [[nodiscard]] ScriptThread& running() const { return *running_; }
  // Returns the one that was running.
  ScriptThread& switch_to(ScriptThread& thread) { return *std::exchange(running_, &thread); }

  // `carried` are the ends that travel in `setup`, or in the post.
  ScriptThread& start_worker(ScriptThread& parent, std::string setup, std::span<const Address> carried, int exits);
  ScriptThread& worker(std::uint32_t id) { return workers_.at(id - 1); }
  void note_end(ScriptThread& thread, FineInstant when);

  Address open_channel(bool closes_with_exit);
  // Has a port receive what is sent to an end, or with port 0, has that kept for a later one.
  void bind(Address end, ScriptThread& owner, int port);
  void send(Address from, Post post, std::span<const Address> carried);
  void send_to(ScriptThread& thread, int port, Post post);

  // Shared memory is named by its place in this list.
  std::size_t share(std::span<char> memory, bool& is_new);
  [[nodiscard]] std::span<char> shared(std::size_t number) const { return shared_.at(number); }
  [[nodiscard]] bool is_shared(const char* cell) const;
  node::Threads::Waited wait(ScriptThread& waiter, const char* cell, std::optional<Nanos> timeout);
  std::size_t notify(ScriptThread& notifier, const char* cell, double most);

 private:
  struct End {
    ScriptThread* owner = nullptr;
    int port = 0;
    // While it travels: the end to which it was sent.
    std::optional<Address> inside;
    std::deque<Post> kept;
    bool closes_with_exit = false;
    bool has_sent_close = false;
    bool has_received_close = false;
  };

  void route(Address to, Post post);
  void arrive(Address to, ScriptThread& thread, Post post, WorkId id);
  static bool is_lost(const Post& post, FineInstant arrival);
  [[nodiscard]] const ScriptThread* holder_of(Address end) const;

  NodeHost& main_;
  ScriptThread main_thread_;
  ScriptThread* running_ = &main_thread_;
  node::Threads threads_;
  std::deque<End> ends_;
  std::vector<std::span<char>> shared_;
  std::multimap<const char*, ScriptThread*> waiters_;
  std::deque<ScriptThread> workers_;
};

}  // namespace phaseloop::js
