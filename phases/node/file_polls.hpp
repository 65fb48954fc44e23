#pragma once

// The timers of fs.watchFile. They are libuv's own, so they are in none of Node's lists and run none of the program's
// code. They keep their beat: the time that a look takes comes off the next wait.

#include <map>
#include <optional>

#include "core/schedule/deadline_queue.hpp"
#include "phases/node/dispatcher.hpp"

namespace phaseloop::node {

class FilePolls {
 public:
  using Id = int;

  explicit FilePolls(Dispatcher& dispatcher) : dispatcher_(dispatcher), by_deadline_(dispatcher.chooser) {}

  // The caller starts the first look itself, and `look` each later one. A new poll is referenced.
  Id open(Millis interval, Action look);
  // Call when a look has finished.
  void rest(Id id);
  void set_referenced(Id id, bool referenced) { polls_.at(id).referenced = referenced; }
  void close(Id id);

  // Starts the looks that are due by `now`, and no later than any `rival`.
  void run(Instant now, std::optional<Instant> rival = std::nullopt);
  // The sooner of `other` and the first of these.
  [[nodiscard]] std::optional<Instant> next_deadline(std::optional<Instant> other) const;
  [[nodiscard]] bool keeps_loop_alive() const;
  void drop_all();

 private:
  struct Poll {
    Millis interval = 0;
    Action look;
    Instant looked_at;
    bool referenced = true;
    std::optional<DeadlineQueue<Id>::Place> place;
  };

  Dispatcher& dispatcher_;
  std::map<Id, Poll> polls_;
  DeadlineQueue<Id> by_deadline_;
  Id last_id_ = 0;
};

}  // namespace phaseloop::node
