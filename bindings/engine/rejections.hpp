#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <optional>
#include <unordered_map>

#include "bindings/engine/value.hpp"

namespace phaseloop::js {

// The promises that were rejected with no handler, and those that got one after they were reported.
// When and how to report them is the host's business.
class Rejections {
 public:
  struct Rejection {
    Value promise;
    Value reason;
    Value async_context;
    // Given a handler after its batch began.
    bool handled = false;
    bool in_batch = false;
  };

  void note(Rejection rejection, bool handled);
  // Forgets the unreported rejections with this reason.
  void forget(JSValueConst reason);
  void clear();
  // Calls `action` whenever a promise that was reported gets a handler.
  void on_handled_late(std::function<void()> action) { on_handled_late_ = std::move(action); }

  [[nodiscard]] bool empty() const { return unreported_.empty() && handled_late_.empty(); }
  [[nodiscard]] bool has_new() const { return !unreported_.empty() && !unreported_.back().in_batch; }

  // Makes a batch of all unreported rejections. Later ones wait for the next batch. Returns its size.
  std::size_t begin_batch();
  std::optional<Rejection> next_in_batch();
  std::optional<Rejection> next_handled_late();

 private:
  std::list<Rejection> unreported_;
  std::unordered_map<const void*, std::list<Rejection>::iterator> by_promise_;
  std::list<Rejection> handled_late_;
  std::function<void()> on_handled_late_;
};

}  // namespace phaseloop::js
