#pragma once

#include <string>

#include "core/loop/function.hpp"

namespace phaseloop {

struct PathEvent {
  // Whether a name has come or gone. Otherwise contents or metadata have changed.
  bool renamed = false;
  // Of the entry, or of the watched path itself.
  std::string name;
};

using PathListener = Function<void(const PathEvent&)>;

// A uv_fs_event_t. Its listener may destroy it.
class PathWatch {
 public:
  PathWatch() = default;
  PathWatch(const PathWatch&) = delete;
  PathWatch& operator=(const PathWatch&) = delete;
  virtual ~PathWatch() = default;

  // A new one keeps the loop alive.
  virtual void set_referenced(bool referenced) = 0;
};

}  // namespace phaseloop
