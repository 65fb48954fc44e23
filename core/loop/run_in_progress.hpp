#pragma once

#include <string_view>
#include <utility>

#include "core/loop/outcome.hpp"

namespace phaseloop {

// Names the outcome that this thread is filling in, so that a run that has to be killed can still hand over its output.
class RunInProgress {
 public:
  explicit RunInProgress(const Outcome& outcome) : outer_(std::exchange(current(), &outcome)) {}
  RunInProgress(const RunInProgress&) = delete;
  RunInProgress& operator=(const RunInProgress&) = delete;
  ~RunInProgress() { current() = outer_; }

  // Null between runs.
  static const Outcome* outcome() { return current(); }

  // For a worker that cannot be asked for its output later: this is told of each piece as it is printed.
  static inline void (*on_print)(int descriptor, std::string_view text) = nullptr;

 private:
  static const Outcome*& current() {
    static thread_local const Outcome* outcome = nullptr;
    return outcome;
  }

  const Outcome* outer_;
};

}  // namespace phaseloop
