#include "core/search/outline.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "core/loop/hash.hpp"
#include "core/search/conflicts.hpp"

namespace phaseloop {
namespace {

// How many waits may be looked at in all. Past that, every juncture is opaque.
constexpr std::uint64_t most_looks = 2'000'000;
// In another run, each timer that ends can be later by the rounding of its start and by a late wake-up.
constexpr Millis drift_of_timer = 2;
constexpr std::uint32_t callbacks_in_a_millisecond = 8;
constexpr std::uint64_t group_label = ~std::uint64_t{0};

class Outliner {
 public:
  Outliner(const Path& path, Millis jitter)
      : path_(path),
        course_(path.course),
        jitter_(jitter),
        conflicts_(find_conflicts(course_)),
        facts_(course_.waits.size()) {
    for (const auto& [departure, readings_before] : path.pinned) {
      const auto [point, amount] = departure;
      first_key_ = fold_hash(fold_hash(first_key_, static_cast<std::uint64_t>(point.kind)), point.ordinal);
      first_key_ = fold_hash(first_key_, static_cast<std::uint64_t>(amount));
    }
    decisions_ += first_key_;
    for (const CourseEvent& event : course_.events) {
      if (event.kind == Kind::step || event.kind == Kind::joining_step) facts_[event.wait].ends = true;
    }
  }

  Outline outline() && {
    for (std::size_t index = 0; index < course_.events.size(); ++index) {
      if (index == course_.first_open_event) begin_open_part();
      take_in(index);
    }
    if (course_.events.size() == course_.first_open_event) begin_open_part();
    current().opaque |= course_.truncated || has_choice(current().first_branch, path_.branches.size());
    // What a request would have touched is unknown if the run did not wait for it.
    if (std::ranges::any_of(heads(), [this](WaitId id) { return course_.waits[id].kind == Wait::Kind::request; }))
      current().opaque = true;
    return std::move(outline_);
  }

 private:
  using Kind = CourseEvent::Kind;

  struct Facts {
    std::uint64_t label = 0;
    // The drift up to the last moment, before it began, on which nothing but one step hung.
    Millis drift_before = 0;
    bool ends = false;
    bool founded_list = false;
    bool pending = false;
  };

  Juncture& current() { return outline_.junctures.back(); }

  void begin_open_part() {
    outline_ = {.junctures = {{.key = first_key_, .opaque = entangled_ > 0}}};
    members_to_skip_ = 0;
  }

  // An upper bound on how far another run's clock can have moved away from this one's, without its own delays. Work can
  // take no time at all, or be waited for twice over where a poll oversleeps.
  [[nodiscard]] Millis drift_at(const CourseEvent& event) const {
    return (2 * event.busy) + leeway_ + (event.callbacks / callbacks_in_a_millisecond);
  }

  [[nodiscard]] bool is_near(WaitId id, const CourseEvent& event) const {
    const Millis slack = jitter_ + drift_of_timer + drift_at(event) - facts_[id].drift_before;
    return course_.waits[id].due - slack <= event.now;
  }

  // The waits that no other has to go before, oldest first.
  std::vector<WaitId> heads() {
    std::vector<WaitId> all(unlisted_.begin(), unlisted_.end());
    for (const auto& [duration, list] : lists_) all.push_back(*list.begin());
    looks_ += all.size();
    std::ranges::sort(all);
    // Of two timers that each began their list, the later cannot overtake the earlier unless it is shorter.
    std::optional<Millis> shortest;
    std::erase_if(all, [&](WaitId id) {
      if (!facts_[id].founded_list) return false;
      const Millis duration = *course_.waits[id].list;
      shortest = std::min(duration, shortest.value_or(duration));
      return duration > *shortest;
    });
    return all;
  }

  std::vector<WaitId> rivals_at(const CourseEvent& event) {
    if (looks_ > most_looks) {
      current().opaque = true;
      return {};
    }
    std::vector<WaitId> rivals = heads();
    std::erase_if(rivals, [&](WaitId id) { return !is_near(id, event); });
    return rivals;
  }

  void take_in(std::size_t index) {
    const CourseEvent& event = course_.events[index];
    switch (event.kind) {
      case Kind::began:
        return begin(event);
      case Kind::dropped:
        return end(event.wait);
      case Kind::step:
      case Kind::joining_step:
        return take_step(index);
      case Kind::inner_step:
        ++inner_steps_;
        return;
      case Kind::open_to_timers:
      case Kind::open_to_requests:
        current().opaque = current().opaque || can_cut_in(event);
        return;
      case Kind::lost_track:
        current().opaque = true;
        return;
      case Kind::touched:
        return;
    }
  }

  bool can_cut_in(const CourseEvent& mark) {
    return std::ranges::any_of(rivals_at(mark), [&](WaitId id) {
      const bool is_timer = course_.waits[id].kind == Wait::Kind::timer;
      return mark.kind == Kind::open_to_timers ? is_timer : !is_timer && id < mark.wait;
    });
  }

  [[nodiscard]] bool is_entangled(WaitId id) const {
    return conflicts_[id] || course_.waits[id].kind == Wait::Kind::unforeseeable;
  }

  void begin(const CourseEvent& event) {
    if (event.wait == no_wait) return;
    const Wait& wait = course_.waits[event.wait];
    Facts& facts = facts_[event.wait];
    // An interval counts from the start of its step.
    if (ending_ == 0 && !in_timer_step_) drift_at_cut_ = drift_at(event);
    facts.label = ++labels_;
    facts.drift_before = drift_at_cut_;
    facts.pending = true;
    leeway_ += wait.leeway;
    if (facts.ends) ++ending_;
    if (wait.list && wait.kind == Wait::Kind::timer) facts.founded_list = lists_ever_.insert(*wait.list).second;
    (wait.list ? lists_[*wait.list] : unlisted_).insert(event.wait);
    if (!is_entangled(event.wait)) return;
    ++entangled_;
    current().opaque = true;
  }

  void end(WaitId id) {
    if (!std::exchange(facts_[id].pending, false)) return;
    if (facts_[id].ends) --ending_;
    if (is_entangled(id)) --entangled_;
    unlisted_.erase(id);
    const std::optional<Millis> list = course_.waits[id].list;
    if (list && lists_[*list].erase(id) > 0 && lists_[*list].empty()) lists_.erase(*list);
  }

  void take_step(std::size_t index) {
    const CourseEvent& event = course_.events[index];
    // A time limit that runs out is no part of the outline, unless something else was about to happen.
    if (!facts_[event.wait].pending) {
      current().opaque = current().opaque || !rivals_at(event).empty();
      leeway_ += drift_of_timer;
      return;
    }
    if (members_to_skip_ == 0) choose_next(index);
    end(event.wait);
    if (members_to_skip_ > 0) --members_to_skip_;
    if (members_to_skip_ > 0) return;

    in_timer_step_ = course_.waits[event.wait].kind == Wait::Kind::timer;
    if (ending_ == 0) drift_at_cut_ = drift_at(event);
    if (in_timer_step_) leeway_ += drift_of_timer;
    const std::uint64_t label = current().shown.front();
    outline_.order = fold_hash(fold_hash(outline_.order, label), event.callbacks - inner_steps_);
    current().opaque |= has_choice(current().first_branch, event.branches);
    // After an opaque juncture, only runs that made the very same decisions are known to be in the same state.
    const std::uint64_t key = current().opaque ? decisions_before(event.branches) : fold_hash(current().key, label);
    outline_.junctures.push_back({.key = key, .first_branch = event.branches, .opaque = entangled_ > 0});
  }

  void choose_next(std::size_t index) {
    const WaitId next = course_.events[index].wait;
    if (take_group(index)) return;
    std::vector<WaitId> rivals = rivals_at(course_.events[index]);
    const auto shares = [this](WaitId id) { return course_.waits[id].shares_with_program; };
    if (!std::ranges::contains(rivals, next) || (rivals.size() > 1 && std::ranges::any_of(rivals, shares)))
      current().opaque = true;
    for (const WaitId id : rivals) current().possible.push_back(facts_[id].label);
    current().shown = {facts_[next].label};
  }

  // Requests that only hand their results to one Promise.all commute, so if nothing can come between them they are one
  // step. The last of them sets off what waits for the group, which hides whether it does more: another run must show.
  bool take_group(std::size_t index) {
    const std::uint32_t group = course_.waits[course_.events[index].wait].group;
    if (course_.events[index].kind != Kind::joining_step) return false;
    const auto is_member = [&](WaitId id) {
      return course_.waits[id].group == group && !course_.waits[id].shares_with_program;
    };
    const auto size = static_cast<std::size_t>(std::ranges::count_if(unlisted_, is_member));
    looks_ += unlisted_.size();
    std::vector<std::uint64_t> labels{group_label};
    for (const CourseEvent& event : std::span(course_.events).subspan(index)) {
      if (event.kind != Kind::step && event.kind != Kind::joining_step) continue;
      if (!is_member(event.wait) || (event.kind == Kind::step && labels.size() < size)) return false;
      labels.push_back(~facts_[event.wait].label - 1);
      if (labels.size() <= size) continue;
      if (!std::ranges::all_of(rivals_at(event), is_member)) return false;
      current().possible = labels;
      if (event.kind == Kind::step) labels.pop_back();
      current().shown = std::move(labels);
      members_to_skip_ = size;
      return true;
    }
    return false;
  }

  [[nodiscard]] bool has_choice(std::size_t from, std::size_t to) const {
    return std::ranges::contains(std::span(path_.branches).subspan(from, to - from), Branch::Kind::choice,
                                 &Branch::kind);
  }

  std::uint64_t decisions_before(std::size_t count) {
    for (; hashed_ < count; ++hashed_) decisions_ = fold_hash(decisions_, path_.branches[hashed_].taken);
    return fold_hash(decisions_, outline_.junctures.size());
  }

  const Path& path_;
  const Course& course_;
  const Millis jitter_;
  const std::vector<bool> conflicts_;
  std::vector<Facts> facts_;
  Outline outline_{.junctures = {Juncture{}}};

  // The pending waits, how many of them end in this run, and how many make a juncture opaque.
  std::map<Millis, std::set<WaitId>> lists_;
  std::set<WaitId> unlisted_;
  std::size_t ending_ = 0;
  std::size_t entangled_ = 0;

  std::set<Millis> lists_ever_;
  std::uint64_t labels_ = 0;
  std::uint32_t inner_steps_ = 0;
  std::size_t members_to_skip_ = 0;
  Millis leeway_ = 0;
  Millis drift_at_cut_ = 0;
  bool in_timer_step_ = false;
  // Runs whose script took in other values are in another state from the start.
  std::uint64_t first_key_ = 0;
  std::uint64_t decisions_ = 1;
  std::size_t hashed_ = 0;
  std::uint64_t looks_ = 0;
};

}  // namespace

Outline outline_of(const Path& path, Millis jitter) {
  Outline outline = Outliner(path, jitter).outline();
  // A program that keeps no course may depend on time in any way.
  outline.junctures.front().opaque |= path.course.events.empty();
  return outline;
}

}  // namespace phaseloop
