#include "app/analysis/comparison/account.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "app/analysis/comparison/likeness.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

std::string frequency_of(const ComparedHost& host, bool typical) {
  if (host.lacks) return "lacks " + escape_controls(*host.lacks);
  if (!typical) return "sometimes";
  const std::size_t count = host.found.orders.size();
  if (count == 1) return host.found.complete() ? "always" : "typically";
  return std::format("typically, of {}{} orders", count, host.found.complete() ? "" : "+");
}

std::string names_of(const Comparison& comparison, const std::vector<std::size_t>& group) {
  constexpr std::string_view node = "Node ";
  std::string names;
  bool follows_node = false;
  for (const std::size_t host : group) {
    std::string_view label = comparison.hosts[host].label;
    const bool is_node = label.starts_with(node);
    if (std::exchange(follows_node, is_node) && is_node) label.remove_prefix(node.size());
    names.append(names.empty() ? "" : ", ").append(label);
  }
  return names;
}

void add_orders_of(std::vector<ComparedOrder>& shown, const Comparison& comparison,
                   const std::vector<std::size_t>& group) {
  const ComparedHost& host = comparison.hosts[group.front()];
  // By the order's index among those of the group's first host.
  std::map<std::size_t, std::set<std::size_t>> marks{{0, {}}};
  for (const Difference& difference : comparison.differences) {
    if (difference.relation == Relation::lacks) continue;
    for (const OrderIndex at : {difference.first, difference.second}) {
      if (!std::ranges::contains(group, at.host)) continue;
      std::set<std::size_t>& lines = marks[closest_to(comparison.order_at(at).outcome, host.found).order];
      for (const DifferingPart& part : difference.parts) lines.insert(part.line);
    }
  }
  for (const auto& [order, lines] : marks) {
    shown.push_back(
        {.hosts = names_of(comparison, group), .frequency = frequency_of(host, order == 0), .marked = lines});
    for (const std::size_t member : group) {
      const Closest same = closest_to(host.found.orders[order].outcome, comparison.hosts[member].found);
      shown.back().runs.push_back({.host = member, .order = member == group.front() ? order : same.order});
    }
  }
}

Json reasons_json(std::size_t line, std::span<const Reason> reasons) {
  Json rules = Json::array();
  Json release;
  for (const Reason& reason : reasons) {
    if (!reason.rule.empty()) rules.push_back(reason.rule);
    if (reason.release && release.is_null()) release = *reason.release;
  }
  return {{"line", line + 1},
          {"rule", rules.empty() ? Json() : rules.front()},
          {"rules", rules},
          {"release", release},
          {"text", reasons_in_words(reasons)}};
}

Json difference_json(const Comparison& comparison, const Difference& difference) {
  const auto host = [&](OrderIndex at) { return comparison.hosts[at.host].found.host; };
  const auto token = [&](OrderIndex at) { return comparison.order_at(at).token; };
  Json json = {{"hosts", Json::array({host(difference.first), host(difference.second)})},
               {"verdict", name_of(difference.relation)}};
  json.update(reasons_json(difference.line, difference.reasons));
  json["schedules"] = Json::array({token(difference.first), token(difference.second)});
  for (const DifferingPart& part : difference.parts) {
    json["parts"].push_back(reasons_json(part.line, part.reasons));
    json["parts"].back()["heading"] = heading_of(comparison, difference, part);
  }
  return json;
}

}  // namespace

std::vector<ComparedOrder> orders_to_show(const Comparison& comparison) {
  std::vector<ComparedOrder> shown;
  for (const auto& group : comparison.groups) add_orders_of(shown, comparison, group);
  return shown;
}

std::string headline_of(const Comparison& comparison) {
  const std::string name = escape_controls(comparison.script().name);
  if (!comparison.same) return name + " does not run the same on every host.";
  const std::string_view which = comparison.differences.empty() ? "" : " that can run it";
  if (!comparison.certainty.complete())
    return std::format("Unknown: no difference was found, but {} could not be searched in full.", name);
  return std::format("{} runs the same on every host{}.", name, which);
}

std::string heading_of(const Comparison& comparison, const Difference& difference, const DifferingPart& part) {
  const ComparedHost& first = comparison.hosts[difference.first.host];
  const ComparedHost& second = comparison.hosts[difference.second.host];
  if (difference.relation == Relation::lacks) {
    const ComparedHost& host = second.lacks ? second : first;
    return std::format("{} lacks {}.", host.label, escape_controls(*host.lacks));
  }
  if (part.line != difference.line) {
    return std::format("{} and {} also differ at line {}.", first.label, second.label, part.line + 1);
  }
  if (difference.relation == Relation::different) {
    return std::format("{} and {} are different from line {} on.", first.label, second.label, difference.line + 1);
  }
  return std::format("{} and {} overlap: they share an order, but can part at line {}.", first.label, second.label,
                     difference.line + 1);
}

std::string reasons_in_words(std::span<const Reason> reasons) {
  std::string text;
  for (const Reason& reason : reasons) text += (text.empty() ? "" : " ") + reason.text;
  return text;
}

Json differences_json(const Comparison& comparison) {
  Json json = Json::array();
  for (const Difference& difference : comparison.differences) json.push_back(difference_json(comparison, difference));
  return json;
}

}  // namespace phaseloop::app
