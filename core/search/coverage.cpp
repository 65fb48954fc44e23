#include "core/search/coverage.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace phaseloop {
namespace {

// Past this many, junctures are no longer remembered, and so are never covered.
constexpr std::size_t most_junctures = 500'000;

}  // namespace

void Coverage::add(std::span<const Juncture> run) {
  const Juncture* next = nullptr;
  for (const Juncture& juncture : run | std::views::reverse) {
    const Juncture* child = std::exchange(next, &juncture);
    // Another run, with fewer delays, may yet see that less is possible.
    if (juncture.opaque || (nodes_.size() >= most_junctures && !nodes_.contains(juncture.key))) continue;
    // What one run holds to be possible is so for all.
    Node& node = nodes_.try_emplace(juncture.key, Node{.possible = juncture.possible, .unseen = juncture.possible})
                     .first->second;
    for (const std::uint64_t shown : juncture.shown) {
      node.opaque = node.opaque || !std::ranges::contains(node.possible, shown);
      std::erase(node.unseen, shown);
    }
    if (child == nullptr) continue;
    std::erase(node.open_children, child->key);
    if (!is_covered(child->key)) node.open_children.push_back(child->key);
  }
}

bool Coverage::is_covered(std::uint64_t key) const {
  const auto found = nodes_.find(key);
  return found != nodes_.end() && found->second.is_covered();
}

}  // namespace phaseloop
