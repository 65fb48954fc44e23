#include "app/analysis/comparison/comparison.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "app/analysis/comparison/likeness.hpp"
#include "app/analysis/comparison/reasons.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

// What the line of an error, such as "ReferenceError: document is not defined", says is missing.
std::optional<std::string_view> missing_api(std::string_view line) {
  for (const std::string_view complaint : {" is not defined", " is not a function", " is not a constructor"}) {
    if (!line.ends_with(complaint)) continue;
    line.remove_suffix(complaint.size());
    return line.substr(line.rfind(' ') + 1);
  }
  for (const std::string_view complaint :
       {"Cannot find module ", "Cannot find package ", "No such built-in module: "}) {
    if (const std::size_t at = line.find(complaint); at != std::string_view::npos) {
      return line.substr(at + complaint.size());
    }
  }
  return std::nullopt;
}

// An uncaught error's report ends with a hint to try another host if one has what the script asked for.
void find_lack(ComparedHost& host) {
  if (!is_evidence(host.found.orders.front().outcome)) return;
  constexpr std::string_view hint = "Hint: ";
  std::string_view api = "ES modules";
  for (const std::string_view line : split_lines(host.found.orders.front().outcome.err)) {
    api = missing_api(line).value_or(api);
    const std::size_t advice = line.find(" Try --host");
    if (!line.starts_with(hint) || advice == std::string_view::npos) continue;
    host.lacks = api;
    host.hint = line.substr(hint.size(), advice - hint.size());
    return;
  }
}

bool share_an_order(const Exploration& one, const Exploration& other) {
  return std::ranges::any_of(one.orders, [&](const FoundOrder& order) { return has_order(other, order.outcome); });
}

// The first order of `one` that `other` is known not to have. A search that was cut short may just have missed it.
std::optional<std::size_t> order_only_in(const Exploration& one, const Exploration& other) {
  if (!other.complete() && share_an_order(one, other)) return std::nullopt;
  const auto only = std::ranges::find_if(one.orders, [&](const FoundOrder& order) {
    return is_evidence(order.outcome) && !has_order(other, order.outcome);
  });
  return only == one.orders.end() ? std::nullopt : std::optional<std::size_t>(only - one.orders.begin());
}

Relation relation_of(const ComparedHost& one, const ComparedHost& other) {
  const auto is_known = [](const ComparedHost& host) { return is_evidence(host.found.orders.front().outcome); };
  if (one.lacks != other.lacks) return is_known(one) && is_known(other) ? Relation::lacks : Relation::unknown;
  if (!is_known(one) || !is_known(other)) return Relation::unknown;
  if (one.lacks || (!order_only_in(one.found, other.found) && !order_only_in(other.found, one.found))) {
    return Relation::same;
  }
  return share_an_order(one.found, other.found) ? Relation::overlapping : Relation::different;
}

Difference difference_between(const Comparison& comparison, std::size_t first, std::size_t second) {
  const ComparedHost& one = comparison.hosts[first];
  const ComparedHost& other = comparison.hosts[second];
  Difference difference{.relation = relation_of(one, other), .first = {.host = first}, .second = {.host = second}};
  if (difference.relation != Relation::lacks) {
    // The more typical of the two hosts' own orders makes the better example.
    const auto only_first = order_only_in(one.found, other.found);
    const auto only_second = order_only_in(other.found, one.found);
    if (only_first && (!only_second || *only_first <= *only_second)) {
      difference.first.order = *only_first;
      difference.second.order = closest_to(one.found.orders[*only_first].outcome, other.found).order;
    } else {
      difference.second.order = *only_second;
      difference.first.order = closest_to(other.found.orders[*only_second].outcome, one.found).order;
    }
  }
  difference.line =
      shared_lines(comparison.order_at(difference.first).outcome, comparison.order_at(difference.second).outcome);
  difference.reasons = find_reasons(comparison, difference);
  difference.parts = find_parts(comparison, difference);
  return difference;
}

// Hosts come oldest first, so a new group is best set against the nearest host before it that can run the script.
std::optional<std::size_t> host_to_set_against(const std::vector<ComparedHost>& hosts, std::size_t host) {
  std::optional<std::size_t> nearest;
  for (std::size_t earlier = host; earlier-- > 0;) {
    // Beside incomplete searches, sameness need not carry over from one member of a group to the next.
    const Relation relation = relation_of(hosts[earlier], hosts[host]);
    if (relation == Relation::same || relation == Relation::unknown) continue;
    if (!hosts[earlier].lacks) return earlier;
    nearest = nearest.value_or(earlier);
  }
  return nearest;
}

}  // namespace

std::string_view name_of(Relation relation) {
  static constexpr std::array names{"same", "overlapping", "different", "lacks", "unknown"};
  return names.at(static_cast<std::size_t>(relation));
}

std::vector<Exploration> explore_each(const std::vector<std::string>& names, Options options,
                                      const js::Script& script) {
  std::vector<HostChoice> hosts;
  hosts.reserve(names.size());
  for (const std::string& name : names) hosts.push_back(choose_host(name, options));
  options.bounds.timeout_seconds /= static_cast<double>(hosts.size());
  const Interruption interruption;
  std::vector<Exploration> explorations;
  for (const HostChoice& host : hosts) {
    Exploration found = explore(options, script, host);
    if (!found.orders.empty()) explorations.push_back(std::move(found));
    if (Interruption::happened()) break;
  }
  return explorations;
}

Comparison compare(std::vector<Exploration> explorations, bool excuse_lacks) {
  Comparison comparison;
  for (Exploration& found : explorations) {
    comparison.hosts.push_back({.label = label_of(found), .found = std::move(found)});
    find_lack(comparison.hosts.back());
    comparison.certainty.include(comparison.hosts.back().found.certainty);
  }
  for (std::size_t host = 0; host < comparison.hosts.size(); ++host) {
    const auto group = std::ranges::find_if(comparison.groups, [&](const auto& members) {
      return relation_of(comparison.hosts[members.front()], comparison.hosts[host]) == Relation::same;
    });
    if (group != comparison.groups.end()) {
      group->push_back(host);
      continue;
    }
    comparison.groups.push_back({host});
    const std::optional<std::size_t> earlier = host_to_set_against(comparison.hosts, host);
    if (!earlier) continue;
    comparison.differences.push_back(difference_between(comparison, *earlier, host));
  }
  comparison.same = std::ranges::all_of(comparison.differences, [excuse_lacks](const Difference& difference) {
    return excuse_lacks && difference.relation == Relation::lacks;
  });
  return comparison;
}

}  // namespace phaseloop::app
