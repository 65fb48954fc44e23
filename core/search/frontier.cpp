#include "core/search/frontier.hpp"

#include <iterator>
#include <utility>

#include "core/loop/hash.hpp"

namespace phaseloop {
namespace {

constexpr std::size_t most_at_one_depth = 100'000;

}  // namespace

void Frontier::add(Candidate candidate) {
  std::deque<Trial>& waiting = by_depth_[candidate.schedule.size()];
  if (waiting.size() >= most_at_one_depth) {
    overflowed_ = true;
    return;
  }
  seen_.insert(candidate.sibling_key);
  if (seen_.insert(candidate.key).second) {
    waiting.push_back({.schedule = std::move(candidate.schedule), .first_open_branch = candidate.first_open_branch});
    ++size_;
  } else if (waiting.empty()) {
    by_depth_.erase(candidate.schedule.size());
  }
}

Trial Frontier::take_next() { return take_front(by_depth_.begin()); }

Trial Frontier::take_sample() {
  const auto depth = std::next(by_depth_.begin(), static_cast<std::ptrdiff_t>(random_below(by_depth_.size())));
  std::swap(depth->second.front(), depth->second[random_below(depth->second.size())]);
  return take_front(depth);
}

Trial Frontier::take_front(ByDepth::iterator depth) {
  Trial trial = std::move(depth->second.front());
  depth->second.pop_front();
  if (depth->second.empty()) by_depth_.erase(depth);
  --size_;
  return trial;
}

std::size_t Frontier::random_below(std::size_t bound) {
  random_ = fold_hash(random_, size_);
  return random_ % bound;
}

}  // namespace phaseloop
