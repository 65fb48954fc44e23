// QuickJS makes and frees small blocks at a great rate, and asks for their size each time. A free list
// for each small size does that in a few instructions, and gives a whole run's memory back at once.
#include "bindings/engine/heap.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace phaseloop::js {
namespace {

// Each block is preceded by its size.
using Header = std::uint64_t;
constexpr std::size_t block_granule = 16;
// A heap that outgrows its small chunks goes on in huge pages, which spare it most of its page faults.
constexpr std::size_t small_chunk = std::size_t{64} << 10U;
constexpr std::size_t most_small_chunks = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20U;
#ifdef __SANITIZE_ADDRESS__
// The sanitizer can watch only blocks that come from malloc.
constexpr std::size_t largest_pooled = 0;
#else
constexpr std::size_t largest_pooled = 512 - sizeof(Header);
#endif

Header& header_of(void* block) { return *(static_cast<Header*>(block) - 1); }

std::size_t size_of_block(const void* block) { return block == nullptr ? 0 : header_of(const_cast<void*>(block)); }

}  // namespace

class Heap::Blocks {
 public:
  Blocks(std::size_t limit, std::function<void()> on_exhausted)
      : limit_(limit), on_exhausted_(std::move(on_exhausted)) {}

  static Blocks& of(JSMallocState* state) { return *static_cast<Blocks*>(state->opaque); }

  void* allocate(JSMallocState& state, std::size_t size) {
    void* block = size <= largest_pooled ? take_pooled(state, size) : resize_large(state, nullptr, size);
    if (block == nullptr) return nullptr;
    ++state.malloc_count;
    state.malloc_size += header_of(block);
    return block;
  }

  void deallocate(JSMallocState& state, void* block) {
    if (block == nullptr) return;
    const std::size_t size = header_of(block);
    --state.malloc_count;
    state.malloc_size -= size;
    if (size > largest_pooled) {
      std::free(&header_of(block));
    } else {
      *static_cast<void**>(block) = std::exchange(free_lists_[size / block_granule], block);
    }
  }

  void* reallocate(JSMallocState& state, void* block, std::size_t size) {
    const std::size_t before = size_of_block(block);
    if (before > largest_pooled && size > largest_pooled) {
      void* moved = resize_large(state, block, size);
      if (moved != nullptr) state.malloc_size += size - before;
      return moved;
    }
    if (size != 0 && size <= before && before - size < block_granule) return block;
    void* moved = size == 0 ? nullptr : allocate(state, size);
    if (moved == nullptr && size != 0) return nullptr;
    if (moved != nullptr && block != nullptr) std::memcpy(moved, block, std::min(before, size));
    deallocate(state, block);
    return moved;
  }

  void hold(std::size_t bytes) {
    held_ += bytes;
    if (held_ > limit_) note_exhaustion();
  }
  void release(std::size_t bytes) { held_ -= bytes; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  using Chunk = std::unique_ptr<void, Free>;

  bool has_room(const JSMallocState& state, std::size_t more) const {
    if (more <= limit_ && state.malloc_size + held_ <= limit_ - more) return true;
    note_exhaustion();
    return false;
  }

  // The system can run out before the limit does.
  void note_exhaustion() const {
    if (on_exhausted_) on_exhausted_();
  }

  void* resize_large(const JSMallocState& state, void* block, std::size_t size) const {
    if (size > size_of_block(block) && !has_room(state, size - size_of_block(block))) return nullptr;
    auto* header =
        static_cast<Header*>(std::realloc(block == nullptr ? nullptr : &header_of(block), sizeof(Header) + size));
    if (header == nullptr) {
      note_exhaustion();
      return nullptr;
    }
    *header = size;
    return header + 1;
  }

  void* take_pooled(const JSMallocState& state, std::size_t size) {
    const std::size_t list = (size + sizeof(Header) - 1) / block_granule;
    if (void* block = free_lists_[list]) {
      free_lists_[list] = *static_cast<void**>(block);
      return block;
    }
    const std::size_t span = (list + 1) * block_granule;
    if (unused_.size() < span && !add_chunk(state)) return nullptr;
    void* block = unused_.data() + sizeof(Header);
    unused_ = unused_.subspan(span);
    header_of(block) = span - sizeof(Header);
    return block;
  }

  bool add_chunk(const JSMallocState& state) noexcept {
    const bool is_huge = chunks_.size() >= most_small_chunks;
    const std::size_t size = is_huge ? huge_page : small_chunk;
    if (!has_room(state, size)) return false;
    Chunk chunk(is_huge ? std::aligned_alloc(huge_page, size) : std::malloc(size));
    if (!chunk) {
      note_exhaustion();
      return false;
    }
#ifdef MADV_HUGEPAGE
    if (is_huge) madvise(chunk.get(), size, MADV_HUGEPAGE);
#endif
    try {
      unused_ = {static_cast<std::byte*>(chunks_.emplace_back(std::move(chunk)).get()), size};
    } catch (const std::bad_alloc&) {
      return false;
    }
    return true;
  }

  std::size_t limit_;
  std::size_t held_ = 0;
  std::function<void()> on_exhausted_;
  std::array<void*, (largest_pooled / block_granule) + 1> free_lists_{};
  std::vector<Chunk> chunks_;
  std::span<std::byte> unused_;
};

Heap::Heap(std::size_t limit, std::function<void()> on_exhausted)
    : blocks_(std::make_unique<Blocks>(limit, std::move(on_exhausted))) {}

Heap::~Heap() = default;

void Heap::hold(std::size_t bytes) noexcept { blocks_->hold(bytes); }

void Heap::release(std::size_t bytes) noexcept { blocks_->release(bytes); }

JSRuntime* Heap::new_runtime() {
  static constexpr JSMallocFunctions functions{
      [](JSMallocState* state, std::size_t size) noexcept {
        return Blocks::of(state).allocate(*state, std::max<std::size_t>(size, 1));
      },
      [](JSMallocState* state, void* block) noexcept { Blocks::of(state).deallocate(*state, block); },
      [](JSMallocState* state, void* block, std::size_t size) noexcept {
        return Blocks::of(state).reallocate(*state, block, size);
      },
      size_of_block,
  };
  return JS_NewRuntime2(&functions, blocks_.get());
}

}  // namespace phaseloop::js
