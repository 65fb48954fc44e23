#include "bindings/engine/heap.hpp"

#include <malloc.h>

#include <cstdlib>
#include <utility>

namespace phaseloop::js {
namespace {

std::size_t size_of_block(const void* block) { return malloc_usable_size(const_cast<void*>(block)); }

}  // namespace

Heap::Heap(std::size_t limit, std::function<void()> on_exhausted)
    : limit_(limit), on_exhausted_(std::move(on_exhausted)) {}

JSRuntime* Heap::new_runtime() {
  static constexpr JSMallocFunctions functions{allocate, deallocate, reallocate, size_of_block};
  return JS_NewRuntime2(&functions, this);
}

bool Heap::has_room(JSMallocState* state, std::size_t more) {
  const Heap& heap = *static_cast<Heap*>(state->opaque);
  if (state->malloc_size + more <= heap.limit_) return true;
  if (heap.on_exhausted_) heap.on_exhausted_();
  return false;
}

void* Heap::allocate(JSMallocState* state, std::size_t size) noexcept {
  void* block = has_room(state, size) ? std::malloc(size) : nullptr;
  if (block == nullptr) return nullptr;
  ++state->malloc_count;
  state->malloc_size += size_of_block(block);
  return block;
}

void Heap::deallocate(JSMallocState* state, void* block) noexcept {
  if (block == nullptr) return;
  --state->malloc_count;
  state->malloc_size -= size_of_block(block);
  std::free(block);
}

void* Heap::reallocate(JSMallocState* state, void* block, std::size_t size) noexcept {
  if (block == nullptr) return size == 0 ? nullptr : allocate(state, size);
  if (size == 0) {
    deallocate(state, block);
    return nullptr;
  }
  const std::size_t before = size_of_block(block);
  void* moved = size <= before || has_room(state, size - before) ? std::realloc(block, size) : nullptr;
  if (moved != nullptr) state->malloc_size += size_of_block(moved) - before;
  return moved;
}

}  // namespace phaseloop::js
