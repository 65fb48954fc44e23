#include "core/loop/gap.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace phaseloop {

std::string_view name_of(const Gap& gap) {
  static constexpr std::array names{"unsupported", "ignored", "stand-in", "", "slow", "random"};
  return gap.kind == GapKind::stopped ? name_of(gap.stop) : names.at(std::to_underlying(gap.kind));
}

void add_gap(std::vector<Gap>& gaps, Gap gap) {
  constexpr std::ptrdiff_t most_of_a_kind = 8;
  const auto is_alike = [&gap](const Gap& other) {
    return other.section == gap.section && name_of(other) == name_of(gap);
  };
  if (std::ranges::count_if(gaps, is_alike) < most_of_a_kind && !std::ranges::contains(gaps, gap))
    gaps.push_back(std::move(gap));
}

}  // namespace phaseloop
