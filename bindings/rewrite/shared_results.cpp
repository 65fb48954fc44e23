// A hash table in shared memory that only grows. An entry is linked in last, so a worker may be killed at any moment.
#include "bindings/rewrite/shared_results.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

namespace phaseloop::js {
namespace {

// Only the pages in use take memory.
constexpr std::size_t shared_capacity = std::size_t{512} << 20U;

// The table is at the same address in every fork.
struct SharedEntry {
  const SharedEntry* older = nullptr;
  std::string_view key;
  std::string_view source;
  std::string_view result;
};

struct SharedTable {
  std::atomic<std::size_t> used{sizeof(SharedTable)};
  std::array<std::atomic<const SharedEntry*>, 1024> buckets{};

  std::atomic<const SharedEntry*>& bucket_of(std::string_view key) {
    return buckets.at(std::hash<std::string_view>{}(key) % buckets.size());
  }
};

SharedTable* shared_table = nullptr;

}  // namespace

void share_results_with_forks() {
  if (shares_results()) return;
  void* memory =
      mmap(nullptr, shared_capacity, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != MAP_FAILED) shared_table = std::construct_at(static_cast<SharedTable*>(memory));
}

bool shares_results() { return shared_table != nullptr; }

std::optional<std::string_view> find_shared_result(std::string_view key, std::string_view source) {
  if (!shares_results()) return std::nullopt;
  for (const SharedEntry* entry = shared_table->bucket_of(key); entry != nullptr; entry = entry->older) {
    if (entry->key == key && entry->source == source) return entry->result;
  }
  return std::nullopt;
}

void share_result(std::string_view key, std::string_view source, std::string_view result) {
  if (!shares_results()) return;
  constexpr std::size_t alignment = alignof(SharedEntry);
  const std::size_t size =
      (sizeof(SharedEntry) + key.size() + source.size() + result.size() + alignment) & ~(alignment - 1);
  const std::size_t offset = shared_table->used.fetch_add(size);
  if (offset + size > shared_capacity) return;

  char* place = reinterpret_cast<char*>(shared_table) + offset;
  SharedEntry* entry = std::construct_at(reinterpret_cast<SharedEntry*>(place));
  place += sizeof(SharedEntry);
  const auto store = [&place](std::string_view text) {
    place = std::ranges::copy(text, place).out;
    return std::string_view(place - text.size(), text.size());
  };
  *entry = {.key = store(key), .source = store(source), .result = store(result)};
  auto& bucket = shared_table->bucket_of(key);
  while (!bucket.compare_exchange_weak(entry->older, entry)) {
  }
}

}  // namespace phaseloop::js
