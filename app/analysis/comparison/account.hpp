// A comparison as both the terminal and the page tell it. All its text is safe for a terminal.
#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/comparison/comparison.hpp"
#include "app/cli/json.hpp"

namespace phaseloop::app {

// One order of one group of hosts.
struct ComparedOrder {
  // "Node 20, 24, Chromium"
  std::string hosts;
  // "always", "typically, of 3 orders", "lacks setImmediate".
  std::string frequency;
  // That order on each of the hosts.
  std::vector<OrderIndex> runs;
  // The lines at which a difference begins.
  std::set<std::size_t> marked;
};

// Each group's typical order, and those that the differences name.
std::vector<ComparedOrder> orders_to_show(const Comparison& comparison);

std::string headline_of(const Comparison& comparison);
std::string heading_of(const Comparison& comparison, const Difference& difference, const DifferingPart& part);
std::string reasons_in_words(std::span<const Reason> reasons);

// `Difference[]` of app/viewer/trace_format.ts.
Json differences_json(const Comparison& comparison);

}  // namespace phaseloop::app
