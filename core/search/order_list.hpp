#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/search/printed_times.hpp"
#include "core/search/runner.hpp"

namespace phaseloop {

// Keeps one order for each outcome, with the simplest schedule that gave it.
class OrderList {
 public:
  using RunTrials = std::function<std::vector<std::optional<TrialResult>>(std::span<const Trial>)>;

  // `orders` must outlive it. `identify` is as in SearchHooks.
  OrderList(std::vector<Order>& orders, std::function<std::string(const Outcome&)> identify)
      : orders_(orders), identify_(std::move(identify)) {}

  // If `run` differs from a known order in its numbers alone, makes the runs that show whether those are times.
  void look_for_times(const TrialResult& run, const RunTrials& run_trials);
  [[nodiscard]] std::string identify(const Outcome& outcome) const;
  [[nodiscard]] bool contains(const Outcome& outcome) const { return by_identity_.contains(identify(outcome)); }
  void keep(Order order);
  // The typical order first, then by fewest departures.
  void sort();

  [[nodiscard]] std::size_t output_kept() const { return output_kept_; }

 private:
  std::vector<Order>& orders_;
  std::function<std::string(const Outcome&)> identify_;
  std::unordered_map<std::string, std::size_t> by_identity_;
  std::size_t output_kept_ = 0;
  PrintedTimes times_;
  std::unordered_set<std::uint64_t> shapes_;
  std::unordered_set<std::uint64_t> examined_shapes_;
};

}  // namespace phaseloop
