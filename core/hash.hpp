#pragma once

#include <cstdint>

namespace phaseloop {

// Folds `value` into a running hash. Tokens store its results, so unlike std::hash it must never change.
constexpr std::uint64_t fold_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U;
  return (hash ^ (hash >> 32U)) + 1;
}

}  // namespace phaseloop
