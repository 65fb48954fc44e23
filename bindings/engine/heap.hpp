#pragma once

#include <quickjs.h>

#include <cstddef>
#include <functional>
#include <memory>

namespace phaseloop::js {

// One runtime's memory. A script can catch QuickJS's out-of-memory error, so the limit is noticed here.
class Heap {
 public:
  Heap(std::size_t limit, std::function<void()> on_exhausted);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  // A runtime that allocates from this heap, and must be freed before it.
  JSRuntime* new_runtime();

  // Counts memory that C++ holds for the script against the limit too.
  void hold(std::size_t bytes) noexcept;
  void release(std::size_t bytes) noexcept;

  class Blocks;

 private:
  std::unique_ptr<Blocks> blocks_;
};

}  // namespace phaseloop::js
