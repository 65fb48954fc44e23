#include "core/search/frontier.hpp"

#include <iterator>
#include <utility>

#include "core/loop/hash.hpp"

namespace phaseloop {
namespace {

constexpr std::size_t most_at_one_depth = 50'000;

}  // namespace

void Frontier::add(Candidate candidate, Tier tier) {
  std::deque<Candidate>& alike = waiting_[{tier, candidate.schedule.size()}];
  if (alike.size() < most_at_one_depth) {
    alike.push_back(std::move(candidate));
  } else {
    overflowed_ = true;
  }
}

Candidate Frontier::take_sample() {
  const auto depth = std::next(waiting_.begin(), static_cast<std::ptrdiff_t>(random_below(waiting_.size())));
  std::swap(depth->second.front(), depth->second[random_below(depth->second.size())]);
  return take_front(depth);
}

Candidate Frontier::take_front(ByTierAndDepth::iterator depth) {
  Candidate candidate = std::move(depth->second.front());
  depth->second.pop_front();
  if (depth->second.empty()) waiting_.erase(depth);
  return candidate;
}

std::size_t Frontier::random_below(std::size_t bound) {
  random_ = fold_hash(random_, bound);
  return random_ % bound;
}

}  // namespace phaseloop
