#pragma once

#include <map>
#include <memory>

#include "bindings/node/io_callback.hpp"
#include "phases/node/loop_network.hpp"

namespace phaseloop::js {

// A realm's open sockets and running children, which script names by number. Each lives until script closes it.
struct SocketTable {
  struct Entry {
    std::unique_ptr<Socket> socket;
    // What the trace knows as waiting for this socket's connections or data.
    WorkId listener = no_work_id;
  };

  explicit SocketTable(Realm& realm) : network(NodeHost::of(realm).loop()) {}
  static SocketTable& of(const Call& call) { return call.realm().state<SocketTable>(); }

  int add(std::unique_ptr<Socket> socket) {
    sockets[++last_id].socket = std::move(socket);
    return last_id;
  }

  node::LoopNetwork network;
  std::map<int, Entry> sockets;
  std::map<int, std::unique_ptr<Child>> children;
  int last_id = 0;
};

}  // namespace phaseloop::js
