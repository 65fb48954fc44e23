#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <unordered_set>

#include "core/search/neighbours.hpp"
#include "core/search/runner.hpp"

namespace phaseloop {

// The runs that a search has still to make, each path once.
class Frontier {
 public:
  explicit Frontier(std::uint64_t seed) : random_(seed) {}

  void add(Candidate candidate);
  [[nodiscard]] bool empty() const { return size_ == 0; }
  // Whether some were dropped for want of room.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  // The oldest of those with the fewest departures.
  Trial take_next();
  // As in PCT (probabilistic concurrency testing): first a depth, each as likely as any other however
  // many runs it has, then the change points at that depth.
  Trial take_sample();

 private:
  using ByDepth = std::map<std::size_t, std::deque<Trial>>;

  Trial take_front(ByDepth::iterator depth);
  std::size_t random_below(std::size_t bound);

  ByDepth by_depth_;
  std::unordered_set<std::uint64_t> seen_;
  std::size_t size_ = 0;
  std::uint64_t random_;
  bool overflowed_ = false;
};

}  // namespace phaseloop
