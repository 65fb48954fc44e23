#include "app/commands/races/racing_lines.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <unordered_map>

namespace phaseloop::app {

SharedEnds shared_ends(const Lines& first, const Lines& second) {
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const auto tail = static_cast<std::size_t>(
      std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first - first.rbegin());
  return {.head = head, .tail = std::min(tail, std::min(first.size(), second.size()) - head)};
}

RacingLines find_racing_lines(std::span<const Lines> outputs) {
  const Lines& typical = outputs.front();
  // The nth printing of a text in one order is taken for its nth printing in another.
  std::unordered_map<std::string_view, std::vector<std::size_t>> places;
  for (std::size_t place = 0; place < typical.size(); ++place) places[typical[place]].push_back(place);

  RacingLines found{.fixed = {.head = typical.size(), .tail = typical.size()}};
  std::map<std::size_t, RacingPair> by_overtaker;
  std::set<std::string_view> optional_lines;
  for (std::size_t order = 1; order < outputs.size(); ++order) {
    const SharedEnds ends = shared_ends(typical, outputs[order]);
    found.fixed = {.head = std::min(found.fixed.head, ends.head), .tail = std::min(found.fixed.tail, ends.tail)};

    std::unordered_map<std::string_view, std::size_t> printed;
    std::optional<std::size_t> previous;
    for (const std::string_view line : outputs[order]) {
      const auto known = places.find(line);
      const std::size_t printing = printed[line]++;
      if (known == places.end() || printing >= known->second.size()) {
        optional_lines.insert(line);
        continue;
      }
      const std::size_t place = known->second[printing];
      if (previous && place < *previous) {
        const RacingPair pair{.usually_first = place, .usually_second = *previous, .order = order};
        RacingPair& kept = by_overtaker.try_emplace(*previous, pair).first->second;
        if (place > kept.usually_first) kept = pair;
      }
      previous = place;
    }
    for (const auto& [line, usual] : places) {
      if (printed[line] < usual.size()) optional_lines.insert(line);
    }
  }
  for (const RacingPair& pair : by_overtaker | std::views::values) found.pairs.push_back(pair);
  found.optional_lines.assign(optional_lines.begin(), optional_lines.end());
  return found;
}

}  // namespace phaseloop::app
