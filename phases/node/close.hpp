#pragma once

// The close phase. libuv keeps closing handles on a stack and empties it at the end of the turn, so
// the last one closed is the first to hear of it. A real socket's handle gets there by itself; for a
// virtual one, a handle that does nothing is opened and closed in its place.

#include <cstddef>

#include "core/loop/intrusive_list.hpp"
#include "phases/node/dispatcher.hpp"

namespace phaseloop::node {

class ClosePhase {
 public:
  explicit ClosePhase(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  // Runs `closed`, which may be empty, in the next close phase that begins.
  void close(Action closed);

  [[nodiscard]] bool empty() const { return closing_.empty(); }
  [[nodiscard]] bool has_callbacks() const { return with_callbacks_ > 0; }
  // The handles still close, but call nothing.
  void drop_all();

 private:
  struct Closing : ListLink {
    uv_idle_t handle{};
    ClosePhase* phase = nullptr;
    Action closed;
  };

  static void on_closed(uv_handle_t* handle) noexcept;

  Dispatcher& dispatcher_;
  IntrusiveList<Closing> closing_;
  std::size_t with_callbacks_ = 0;
};

}  // namespace phaseloop::node
