#include "phases/browser/ports.hpp"

#include <optional>

namespace phaseloop::browser {
namespace {

// A message never overtakes the one before it, so counting from that leaves a search nothing to reorder.
Moment arrival_behind(std::optional<Moment> previous, Dispatcher& sender) {
  Timeline& timeline = sender.timeline;
  Moment earliest = timeline.now() + sender.profile.message_latency;
  if (previous && timeline.no_later(earliest, *previous)) earliest = *previous;
  return timeline.place(PointKind::request, earliest, 0, 0);
}

}  // namespace

std::pair<PortId, PortId> Ports::open_pair(Kind kind) {
  const PortId first = ++last_id_;
  const PortId second = ++last_id_;
  ports_[first].kind = ports_[second].kind = kind;
  ports_[first].peer = second;
  ports_[second].peer = first;
  return {first, second};
}

PortId Ports::open_broadcast(std::string name) {
  Port& port = ports_[++last_id_];
  port.kind = Kind::broadcast;
  port.name = std::move(name);
  return last_id_;
}

// DEPARTURE: Firefox does not take back what is already in the port's queue.
void Ports::close(PortId id, const Profile& profile) {
  Port* port = find(id);
  if (port != nullptr && port->kind == Kind::channel && port->arrived > 0 && profile.closed_port_delivers) {
    port->draining = true;
  } else {
    close(id);
  }
}

void Ports::close(PortId id) {
  const auto found = ports_.extract(id);
  if (!found || found.mapped().owner == nullptr) return;
  for (const Message& message : found.mapped().messages) found.mapped().owner->monitor.dropped(message.work);
}

void Ports::post(Dispatcher& sender, PortId from, const std::string& message) {
  std::optional<Moment> arrival;
  for (const PortId id : targets_of(from)) {
    Port& port = ports_.at(id);
    port.messages.push_back({.work = sender.announce(StepKind::message, "postMessage", Source::port), .text = message});
    if (port.owner == nullptr || (port.owner == &sender && port.kind != Kind::broadcast)) {
      arrive(id, Queueing::from_task);
      continue;
    }
    if (!arrival) arrival = arrival_behind(port.last_arrival, sender);
    port.last_arrival = arrival;
    // An arrival stands for the oldest message on its way.
    if (!port.owner->closed) port.owner->arrivals.add(*arrival, [this, id] { arrive(id, Queueing::on_arrival); });
  }
}

void Ports::listen(PortId id, Dispatcher& owner, Receiver receiver) {
  Port* port = find(id);
  if (port == nullptr || port->owner != nullptr) return;
  port->owner = &owner;
  port->receiver = std::make_shared<Receiver>(std::move(receiver));
  queue_tasks(id, false);
}

void Ports::hold(PortId id) {
  Port* port = find(id);
  if (port == nullptr) return;
  port->owner = nullptr;
  port->receiver = nullptr;
  port->queued = 0;
  ++port->transfers;
}

Ports::Port* Ports::find(PortId id) {
  const auto found = ports_.find(id);
  return found == ports_.end() ? nullptr : &found->second;
}

std::vector<PortId> Ports::targets_of(PortId from) {
  const Port* sender = find(from);
  if (sender == nullptr || sender->draining) return {};
  if (sender->kind != Kind::broadcast) {
    const Port* peer = find(sender->peer);
    return peer != nullptr && !peer->draining ? std::vector{sender->peer} : std::vector<PortId>{};
  }
  std::vector<PortId> targets;
  for (const auto& [id, port] : ports_) {
    if (id != from && port.kind == Kind::broadcast && port.name == sender->name) targets.push_back(id);
  }
  return targets;
}

void Ports::arrive(PortId id, Queueing queueing) {
  Port* port = find(id);
  if (port == nullptr || port->draining) return;
  ++port->arrived;
  queue_tasks(id, false, queueing);
}

void Ports::queue_tasks(PortId id, bool whole_backlog, Queueing queueing) {
  Port& port = ports_.at(id);
  if (port.owner == nullptr) return;
  const bool takes_turns = port.owner->profile.any_order || (port.kind == Kind::channel && !whole_backlog);
  while (port.queued < port.arrived && (port.queued == 0 || !takes_turns)) {
    ++port.queued;
    Action task = [this, id, transfers = port.transfers] { deliver(id, transfers); };
    if (queueing == Queueing::on_arrival) {
      port.owner->tasks.push(Source::port, std::move(task));
    } else {
      port.owner->post(Source::port, std::move(task));
    }
  }
}

void Ports::deliver(PortId id, std::uint32_t transfers) {
  Port* port = find(id);
  if (port == nullptr || port->transfers != transfers) return;
  const Message message = std::move(port->messages.front());
  port->messages.pop_front();
  --port->arrived;

  Dispatcher& owner = *port->owner;
  const std::shared_ptr<Receiver> receiver = port->receiver;
  const Rule rule = port->kind == Kind::channel ? Rule::web_port : Rule::web_reply;
  owner.call({.kind = StepKind::message, .id = message.work, .rule = rule}, [&] { return (*receiver)(message.text); });

  // The listeners may have closed the port, or given it away.
  port = find(id);
  if (port == nullptr || port->transfers != transfers) return;
  --port->queued;
  if (port->draining && port->arrived == 0) return close(id);
  queue_tasks(id, owner.profile.port_queues_backlog);
}

}  // namespace phaseloop::browser
