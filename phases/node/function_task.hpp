#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "phases/node/task.hpp"

namespace phaseloop::node {

// A Timer or Immediate that calls a C++ function. Make one with std::make_shared.
template <typename Kind>
class FunctionTask final : public Kind, public std::enable_shared_from_this<FunctionTask<Kind>> {
 public:
  template <typename... Arguments>
  explicit FunctionTask(Callback callback, Arguments... arguments)
      : Kind(arguments...), callback_(std::move(callback)) {}

  Completion run() override { return callback_(); }
  void retain() override {
    if (holds_++ == 0) self_ = this->shared_from_this();
  }
  void release() override {
    if (--holds_ == 0) std::exchange(self_, nullptr).reset();
  }

 private:
  Callback callback_;
  std::shared_ptr<FunctionTask> self_;
  std::size_t holds_ = 0;
};

}  // namespace phaseloop::node
