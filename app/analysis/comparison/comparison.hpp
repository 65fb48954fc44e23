#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/analysis/exploration.hpp"

namespace phaseloop::app {

struct ComparedHost {
  std::string label;
  Exploration found;
  // The API that the script uses and this host lacks, and the hint that comes with the error.
  std::optional<std::string> lacks;
  std::string hint;
};

// One order of one of the hosts.
struct OrderIndex {
  std::size_t host = 0;
  std::size_t order = 0;
};

// How two sets of orders relate.
enum class Relation : std::uint8_t { same, overlapping, different, lacks, unknown };
std::string_view name_of(Relation relation);

struct Reason {
  // The id of a rule, or the name of a switch. Empty if no rule decides.
  std::string rule;
  std::string text;
  // The Node release that changed it.
  std::optional<int> release;
};

// A stretch of lines in which two orders differ, after which they have printed the same again.
struct DifferingPart {
  // From 0.
  std::size_t line = 0;
  std::vector<Reason> reasons;
};

struct Difference {
  Relation relation = Relation::different;
  // An order that only one of the two hosts has, and the other host's closest to it, in the order of the hosts.
  OrderIndex first;
  OrderIndex second;
  // The first line of output in which they differ, from 0.
  std::size_t line = 0;
  // Why the one host cannot print the other's order.
  std::vector<Reason> reasons;
  // Those two orders, stretch by stretch. The first begins at `line`.
  std::vector<DifferingPart> parts;
};

struct Comparison {
  std::vector<ComparedHost> hosts;
  // The hosts that have the same orders, by index.
  std::vector<std::vector<std::size_t>> groups;
  // One for each group that is known to differ from an earlier one.
  std::vector<Difference> differences;
  // Whether no difference was found. Only with `certainty` does that say that there is none.
  bool same = true;
  Certainty certainty;

  [[nodiscard]] const js::Script& script() const { return hosts.front().found.requests.front().script; }
  [[nodiscard]] const FoundOrder& order_at(OrderIndex at) const { return hosts[at.host].found.orders[at.order]; }
};

// The hosts share one time limit. Fewer than there are hosts only after Ctrl-C.
std::vector<Exploration> explore_each(const std::vector<std::string>& names, Options options, const js::Script& script);

// Every exploration must have an order. With `excuse_lacks`, a host that cannot run the script does not make the
// hosts differ.
Comparison compare(std::vector<Exploration> explorations, bool excuse_lacks);

}  // namespace phaseloop::app
