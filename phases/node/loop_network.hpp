#pragma once

#include <memory>
#include <utility>

#include "core/driver/network.hpp"
#include "phases/node/loop.hpp"

namespace phaseloop::node {

// The network of one loop, under the rules of its profile. The loop must outlive it.
class LoopNetwork final : private SocketPhases {
 public:
  explicit LoopNetwork(Loop& loop)
      : loop_(loop),
        network_(loop.driver().open_network(*this,
                                            {.accepts_all_at_once = loop.profile().has(Switch::accepts_all_at_once),
                                             .ends_with_last_read = loop.profile().has(Switch::ends_with_last_read),
                                             .shuts_down_in_poll = loop.profile().has(Switch::shuts_down_in_poll)})) {}

  Network* operator->() const { return network_.get(); }

 private:
  void run_when_pending(Action action) override { loop_.defer(std::move(action)); }
  void run_when_closing(Action action) override { loop_.close(std::move(action)); }

  Loop& loop_;
  std::unique_ptr<Network> network_;
};

}  // namespace phaseloop::node
