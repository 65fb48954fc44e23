#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/driver/socket.hpp"

namespace phaseloop {

class PollSet;
class VirtualDriver;

// A virtual descriptor, with the libuv watcher on it. Events are poll(2)'s bits.
class Watcher {
 public:
  explicit Watcher(PollSet& set);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher();

 protected:
  [[nodiscard]] virtual unsigned readiness() const = 0;
  virtual void on_events(unsigned events) = 0;

  [[nodiscard]] bool watches(unsigned events) const { return (wanted_ & events) != 0; }
  [[nodiscard]] bool is_registered() const { return registered_ != 0; }
  void watch(unsigned events);
  void unwatch(unsigned events);
  // Call when the descriptor may have become ready.
  void notify();
  // Has on_events called with POLLOUT in the next pending phase.
  void feed();
  // Stops all events, and has `closed` run in the close phase.
  void close_watcher(Action closed);
  [[nodiscard]] bool is_closed() const { return closed_; }
  void keep_loop_alive(bool alive);

 private:
  friend class PollSet;

  PollSet& set_;
  std::uint64_t id_;
  unsigned wanted_ = 0;
  unsigned registered_ = 0;
  bool fed_ = false;
  bool closed_ = false;
  bool holds_loop_ = false;
};

// epoll, as libuv drives it. The kernel lists descriptors in the order in which they became ready, and one keeps its
// place until a poll finds it idle. libuv registers a new interest only as the next poll begins.
class PollSet {
 public:
  explicit PollSet(VirtualDriver& driver) : driver_(driver) {}

  // Sockets need them.
  void set_phases(SocketPhases& phases) { phases_ = &phases; }
  // Posts the callbacks of those that are ready. Another thread made any `loose` one so, which may give it any place.
  // Gives how many of them come behind the wake-up.
  std::size_t post_ready(const Watcher* loose);
  // The descriptor that wakes the loop for ports and the pool is in the same list, and also keeps its place there from
  // a poll that reports it until the next.
  void note_wakeup() { ahead_of_wakeup_ = ahead_of_wakeup_.value_or(ready_.size()); }
  void keep_wakeup_before_last(std::size_t count) { ahead_of_wakeup_ = ready_.size() - std::min(count, ready_.size()); }
  [[nodiscard]] bool any_ready() const;
  // Whether a poll would find nothing to do, not even a list to bring up to date.
  [[nodiscard]] bool is_at_rest() const { return changed_.empty() && ready_.empty(); }

 private:
  friend class Watcher;

  [[nodiscard]] Watcher* find(std::uint64_t id) const;
  [[nodiscard]] unsigned events_of(std::uint64_t id) const;
  void choose_place_of(std::uint64_t id);

  VirtualDriver& driver_;
  SocketPhases* phases_ = nullptr;
  std::map<std::uint64_t, Watcher*> watchers_;
  std::uint64_t watchers_made_ = 0;
  std::vector<std::uint64_t> changed_;
  std::vector<std::uint64_t> ready_;
  std::optional<std::size_t> ahead_of_wakeup_;
};

}  // namespace phaseloop
