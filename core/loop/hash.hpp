#pragma once

#include <cstdint>

namespace phaseloop {

// Folds `value` into a running hash. Tokens store its results, so unlike std::hash it must never change.
constexpr std::uint64_t fold_hash(std::uint64_t hash, std::uint64_t value) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
  hash = (hash + golden_ratio + value) * golden_ratio;
  hash = (hash ^ (hash >> 32U)) * golden_ratio;
  return hash ^ (hash >> 29U);
}

}  // namespace phaseloop
