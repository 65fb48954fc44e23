#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>

#include "core/search/neighbours.hpp"

namespace phaseloop {

// The runs that a search has still to make.
class Frontier {
 public:
  // In the order in which they are taken.
  enum class Tier : std::uint8_t {
    after_new_order,  // the run that it comes from showed a new order of callbacks
    after_old_order,  // that run differed from an earlier one in its timing alone
    after_probe,      // it gave the script another time or other random numbers
    in_spin,
  };

  explicit Frontier(std::uint64_t seed) : random_(seed) {}

  void add(Candidate candidate, Tier tier);
  [[nodiscard]] bool empty() const { return waiting_.empty(); }
  // Whether some were dropped for want of room.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  // The oldest of those in the first tier with the fewest departures.
  Candidate take_next() { return take_front(waiting_.begin()); }
  // As in PCT (probabilistic concurrency testing): first a depth, each as likely as any other however
  // many runs it has, then the change points at that depth.
  Candidate take_sample();

 private:
  using ByTierAndDepth = std::map<std::pair<Tier, std::size_t>, std::deque<Candidate>>;

  Candidate take_front(ByTierAndDepth::iterator depth);
  std::size_t random_below(std::size_t bound);

  ByTierAndDepth waiting_;
  std::uint64_t random_;
  bool overflowed_ = false;
};

}  // namespace phaseloop
