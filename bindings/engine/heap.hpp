#pragma once

#include <quickjs.h>

#include <cstddef>
#include <functional>

namespace phaseloop::js {

// One runtime's memory. A script can catch QuickJS's out-of-memory error, so the limit is noticed here.
class Heap {
 public:
  Heap(std::size_t limit, std::function<void()> on_exhausted);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() = default;

  // A runtime that allocates from this heap, and must be freed before it.
  JSRuntime* new_runtime();

 private:
  static void* allocate(JSMallocState* state, std::size_t size) noexcept;
  static void deallocate(JSMallocState* state, void* block) noexcept;
  static void* reallocate(JSMallocState* state, void* block, std::size_t size) noexcept;
  static bool has_room(JSMallocState* state, std::size_t more);

  std::size_t limit_;
  std::function<void()> on_exhausted_;
};

}  // namespace phaseloop::js
