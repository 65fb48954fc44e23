#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "phases/browser/dispatcher.hpp"

namespace phaseloop::browser {

using PortId = std::int32_t;
using Receiver = Function<Completion(const std::string&)>;

// The message queues of all ports, whichever agent holds them: https://html.spec.whatwg.org/#message-ports.
// A call that names a closed port does nothing.
class Ports {
 public:
  enum class Kind : std::uint8_t {
    channel,  // queues a task for one message at a time, so that it takes turns with other sources
    worker,   // these two queue a task for each message as it arrives
    broadcast,
  };

  std::pair<PortId, PortId> open_pair(Kind kind);
  PortId open_broadcast(std::string name);
  // As a script does.
  void close(PortId id, const Profile& profile);
  void close(PortId id);
  void close_all() { ports_.clear(); }

  void post(Dispatcher& sender, PortId from, const std::string& message);
  // Enables the port's queue, for the agent of `owner`.
  void listen(PortId id, Dispatcher& owner, Receiver receiver);
  // Keeps its messages back, as while it is being transferred.
  void hold(PortId id);

 private:
  struct Message {
    WorkId work = no_work_id;
    std::string text;
  };
  struct Port {
    Kind kind = Kind::channel;
    PortId peer = 0;
    std::string name;
    Dispatcher* owner = nullptr;
    std::shared_ptr<Receiver> receiver;
    std::deque<Message> messages;
    std::optional<Moment> last_arrival;
    // How many of the messages have reached the port, and how many of those have a task.
    std::size_t arrived = 0;
    std::size_t queued = 0;
    // Tasks from before a transfer are void.
    std::uint32_t transfers = 0;
    // It is closed, and only delivers what it has.
    bool draining = false;
  };
  enum class Queueing : std::uint8_t { from_task, on_arrival };

  Port* find(PortId id);
  std::vector<PortId> targets_of(PortId from);
  void arrive(PortId id, Queueing queueing);
  void queue_tasks(PortId id, bool whole_backlog, Queueing queueing = Queueing::from_task);
  void deliver(PortId id, std::uint32_t transfers);

  // Oldest first, which is the order of a broadcast.
  std::map<PortId, Port> ports_;
  PortId last_id_ = 0;
};

}  // namespace phaseloop::browser
