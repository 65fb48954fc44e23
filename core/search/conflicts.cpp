#include "core/search/conflicts.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>
#include <utility>

namespace phaseloop {
namespace {

// The kinds of access to each thing, as bits.
using Footprint = std::map<std::uint64_t, unsigned>;

bool accesses_clash(unsigned first, unsigned second) {
  const unsigned both = first | second;
  return !std::has_single_bit(both) || both == std::to_underlying(Access::write);
}

// For each thing, the requests under way that touch it at some time.
class Claims {
 public:
  Claims(const Course& course, std::vector<bool>& conflicts) : course_(course), conflicts_(conflicts) {}

  void check(std::uint64_t thing, unsigned access, WaitId by) {
    const auto claimed = by_thing_.find(thing);
    if (claimed == by_thing_.end()) return;
    for (const auto& [other_access, others] : claimed->second) {
      if (!accesses_clash(access, other_access)) continue;
      for (const WaitId other : others) {
        const bool in_fixed_order = course_.waits[by].list && course_.waits[by].list == course_.waits[other].list;
        if (other != by && !in_fixed_order) conflicts_[other] = conflicts_[by] = true;
      }
    }
  }

  void claim(const Footprint& footprint, WaitId by) {
    for (const auto& [thing, access] : footprint) {
      check(thing, access, by);
      by_thing_[thing][access].push_back(by);
    }
  }

  void release(const Footprint& footprint, WaitId by) {
    for (const auto& [thing, access] : footprint) std::erase(by_thing_[thing][access], by);
  }

 private:
  const Course& course_;
  std::vector<bool>& conflicts_;
  std::unordered_map<std::uint64_t, std::map<unsigned, std::vector<WaitId>>> by_thing_;
};

}  // namespace

std::vector<bool> find_conflicts(const Course& course) {
  using Kind = CourseEvent::Kind;
  std::vector<Footprint> footprints(course.waits.size());
  for (const CourseEvent& event : course.events) {
    if (event.kind == Kind::touched && event.wait != no_wait)
      footprints[event.wait][event.thing] |= std::to_underlying(event.access);
  }

  std::vector<bool> conflicts(course.waits.size());
  std::vector<bool> under_way(course.waits.size());
  Claims claims(course, conflicts);
  for (const CourseEvent& event : course.events) {
    if (event.kind == Kind::began) {
      claims.claim(footprints[event.wait], event.wait);
      under_way[event.wait] = event.wait != no_wait;
    } else if (event.kind == Kind::step || event.kind == Kind::joining_step) {
      claims.release(footprints[event.wait], event.wait);
      under_way[event.wait] = false;
    } else if (event.kind == Kind::touched && !under_way[event.wait]) {
      claims.check(event.thing, std::to_underlying(event.access), no_wait);
    }
  }
  return conflicts;
}

}  // namespace phaseloop
