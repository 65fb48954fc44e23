#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/search/outline.hpp"

namespace phaseloop {

// Knows from the outlines of a search's runs where everything that can follow has been seen. No decision that is made
// after such a juncture needs to be tried the other way.
class Coverage {
 public:
  void add(std::span<const Juncture> run);
  [[nodiscard]] bool is_covered(std::uint64_t key) const;

 private:
  struct Node {
    std::vector<std::uint64_t> possible;
    std::vector<std::uint64_t> unseen;
    std::vector<std::uint64_t> open_children;
    bool opaque = false;

    [[nodiscard]] bool is_covered() const { return !opaque && unseen.empty() && open_children.empty(); }
  };

  std::unordered_map<std::uint64_t, Node> nodes_;
};

}  // namespace phaseloop
