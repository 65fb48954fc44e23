#include "app/commands/hunt/trials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace phaseloop::app::hunt {
namespace {

// For work with nothing beside it, in case the runner or another program goes on meanwhile.
constexpr int lone_delay = 10;
// Where there is little such work, it also shares this much between its places, if each then gets a useful part.
constexpr int delay_for_lone_work = 2400;
constexpr int shortest_long_lone_delay = 40;
// A clock read shows no neighbour. The short stall changes the reading. The long one breaks the usual bounds on a
// duration, and reaches the next second.
constexpr int short_clock_stall = 2;
constexpr int long_clock_stall = 1050;
// The steady clock may be this far behind the times in the log.
constexpr double steady_lag = 30;
constexpr double shortest_test = 25;
// Tests that overlap for longer were started side by side.
constexpr double longest_handover = 20;
// How many callbacks of a chain to let by, and how much later than usual the last of them may come.
constexpr std::array<std::size_t, 2> steps{1, 3};
constexpr int patience_with_a_step = 40;
constexpr std::size_t most_neighbours = 64;
constexpr std::size_t most_delays_at_a_place = 4;
// So many rounds of a loop, and its last, are searched in full.
constexpr int first_rounds = 4;

Span span_of(const Work& work) { return {.from = work.begin, .to = work.called_back ? work.end : work.begin}; }

// Enough to get past a neighbour although no two runs are timed alike.
int with_margin(double gap) { return static_cast<int>(std::ceil((std::max(gap, 0.0) * 1.1) + 2)); }

class Prospector {
 public:
  Prospector(std::span<const Work> works, int stretch) : works_(works), stretch_(stretch), chain_ends_(works.size()) {
    measure_tests();
    measure_chains();
    number_episodes();
    find_routine_work();
  }

  Prospects find() && {
    std::vector<const Work*> by_begin;
    for (const Work& work : works_) by_begin.push_back(&work);
    by_end_ = by_begin;
    std::ranges::stable_sort(by_begin, {}, &Work::begin);
    std::ranges::stable_sort(by_end_, {}, &Work::end);

    std::ranges::copy_if(by_begin, std::back_inserter(fired_timers_),
                         [](const Work* work) { return work->is_timer() && work->called_back; });

    auto next = by_begin.begin();
    for (const Work* work : by_end_) {
      for (; next != by_begin.end() && (*next)->begin <= work->end; ++next) pending_.push_back(*next);
      std::erase_if(pending_, [work](const Work* other) { return other->end <= work->end; });
      if (work->called_back || work->is_instant()) add_places(*work);
    }
    add_long_lone_delays();
    std::ranges::stable_sort(found_.trials, {}, &Trial::usual_delay);
    return std::move(found_);
  }

 private:
  void measure_tests() {
    Span whole;
    std::map<std::size_t, std::set<TestName>> tests_by_thread;
    for (const Work& work : works_) {
      whole.include(span_of(work));
      if (work.site->test.empty()) continue;
      // A socket that is kept open waits long after its test.
      if (work.site->what != "further data") tests_[work.site->test].include(span_of(work));
      tests_by_thread[work.thread].insert(work.site->test);
    }
    for (const auto& [name, span] : tests_) found_.longest_test = std::max(found_.longest_test, span.length());
    if (tests_.empty()) found_.longest_test = whole.length();

    for (const auto& [thread, names] : tests_by_thread) {
      std::vector<std::pair<Span, const TestName*>> in_order;
      for (const TestName& name : names) in_order.emplace_back(tests_[name], &name);
      std::ranges::sort(in_order, {}, [](const auto& test) { return test.first.from; });
      for (std::size_t index = 1; index < in_order.size(); ++index) {
        const auto& [before, after] = std::tie(in_order[index - 1], in_order[index]);
        if (std::min(before.first.to, after.first.to) - after.first.from < longest_handover) continue;
        concurrent_tests_.insert({*before.second, *after.second});
      }
    }
  }

  // When the last callback runs that follows from each piece of work, within its test.
  void measure_chains() {
    for (std::size_t index = works_.size(); index-- > 0;) {
      const Work& work = works_[index];
      if (work.called_back) chain_ends_[index] = std::max(chain_ends_[index], work.end);
      if (!work.cause || works_[*work.cause].site->test != work.site->test) continue;
      chain_ends_[*work.cause] = std::max(chain_ends_[*work.cause], chain_ends_[index]);
    }
  }

  // An episode is one test or hook, as far as the log shows. It begins where the runner calls in or the test changes.
  void number_episodes() {
    int episode = 0;
    const Work* last = nullptr;
    const TestName* test = nullptr;
    for (const Work& work : works_) {
      const bool is_new_test = !work.site->test.empty() && (test == nullptr || *test != work.site->test);
      if (is_new_test) test = &work.site->test;
      if (is_new_test || (!tests_.empty() && !work.cause && last != nullptr && last->cause)) ++episode;
      episodes_.push_back(episode);
      last = &work;
    }
  }

  // The middle rounds of a loop, or the middle chunks of a stream, are much like the first and the last.
  void find_routine_work() {
    std::map<std::pair<const Site*, int>, std::vector<const Work*>> series;
    for (const Work& work : works_) {
      if (work.called_back || work.is_instant()) series[{work.site.get(), episodes_[index_of(work)]}].push_back(&work);
    }
    for (const auto& [name, rounds] : series) {
      if (rounds.size() <= first_rounds) continue;
      in_long_series_.insert(rounds.begin(), rounds.end());
      routine_.insert(rounds.begin() + first_rounds, rounds.end() - 1);
    }
  }

  [[nodiscard]] std::size_t index_of(const Work& work) const { return static_cast<std::size_t>(&work - works_.data()); }

  // The usual length of the test that the work belongs to, or that runs meanwhile.
  [[nodiscard]] double horizon_of(const Work& work) const {
    if (tests_.empty()) return std::max(found_.longest_test, shortest_test);
    if (const auto own = tests_.find(work.site->test); own != tests_.end()) {
      return std::max(own->second.length(), shortest_test);
    }
    double longest = shortest_test;
    for (const auto& [name, span] : tests_) {
      if (span.from <= work.end && work.begin <= span.to) longest = std::max(longest, span.length());
    }
    return longest;
  }

  void add_places(const Work& work) {
    switch (work.site->sort) {
      case Sort::timer:
        add_place(work, Point::set, work.end);
        [[fallthrough]];
      case Sort::repeat:
        return add_place(work, Point::wake, work.end);
      case Sort::query:
        add_place(work, Point::result, work.end);
        [[fallthrough]];
      case Sort::request:
      case Sort::data:
        return add_place(work, Point::hold, work.begin);
      case Sort::callback:
      case Sort::start:
      case Sort::clock:
        return add_place(work, Point::callback, work.end);
    }
  }

  [[nodiscard]] bool can_overtake(const Work& other, const Place& place) const {
    const Work& work = *place.work;
    const bool in_two_tests =
        !work.site->test.empty() && !other.site->test.empty() && work.site->test != other.site->test;
    if (in_two_tests && (other.thread != work.thread || place.is_concurrent)) return false;
    // What another thread waits for is mostly this work itself.
    if (other.thread != work.thread) return other.is_timer() || work.site->sort == Sort::start;
    if (place.point == Point::callback) return other.is_timer();
    // A timer that the same callback sets afterwards is as late.
    return place.point != Point::set || other.site->sort != Sort::timer || other.cause != work.cause ||
           other.begin < work.begin;
  }

  static double gap_to(const Work& other, double time) {
    if (!other.is_timer()) return other.end - time;
    const double at_most = std::max(other.due - time, other.wait);
    return std::clamp((other.called_back ? other.end : other.due + std::min(steady_lag, time - other.begin)) - time,
                      0.0, at_most);
  }

  // A server's work in the background is often over before its client has begun to sleep for it.
  [[nodiscard]] const Work* coming_sleep(const Place& place) const {
    const Work& work = *place.work;
    if (!is_held(place.point) || work.site->sort == Sort::data) return nullptr;
    auto timer = std::ranges::upper_bound(fired_timers_, work.end, {}, &Work::begin);
    for (; timer != fired_timers_.end() && (*timer)->begin < work.end + longest_answer; ++timer) {
      if ((*timer)->thread != work.thread && can_overtake(**timer, place)) return *timer;
    }
    return nullptr;
  }

  // A delay may outlast the next timer, and anything else only up to the test's usual length. So a test that polls
  // until a distant deadline still passes. Routine work is taken only past what is close, and past one-off timers.
  std::vector<Neighbour> neighbours_of(const Place& place, double horizon) const {
    std::vector<Neighbour> all;
    for (const Work* other : pending_) {
      if (can_overtake(*other, place)) all.push_back({.work = other, .gap = gap_to(*other, place.time)});
    }
    if (const Work* sleep = coming_sleep(place)) all.push_back({.work = sleep, .gap = sleep->end - place.time});
    std::ranges::stable_sort(all, {}, &Neighbour::gap);
    const double own_wait = place.work->end - place.time;
    std::vector<Neighbour> near;
    bool has_timer = false;
    for (const Neighbour& neighbour : all) {
      const bool is_next_timer = neighbour.work->is_timer() && !std::exchange(has_timer, true);
      const bool is_near = is_next_timer || neighbour.gap <= horizon + own_wait;
      if (is_near && neighbour.gap < stretch_ && (is_next_timer || near.size() < most_neighbours))
        near.push_back(neighbour);
    }
    if (!routine_.contains(place.work)) return near;
    std::erase_if(near, [this](const Neighbour& other) {
      return other.gap > lone_delay && (!other.work->is_timer() || in_long_series_.contains(other.work));
    });
    return near;
  }

  // Past the nearest neighbour, past each timer and, unless the work is routine, past all that follows from them.
  [[nodiscard]] std::vector<double> gaps_to_try(const Place& place, double horizon) const {
    const bool only_this_thread_stalls = !is_held(place.point);
    std::vector<double> gaps{place.neighbours.front().gap};
    double furthest = 0;
    for (const auto& [other, gap] : place.neighbours) {
      if (other->is_timer()) gaps.push_back(gap);
      const bool goes_on = !only_this_thread_stalls || other->thread != place.work->thread;
      const double chain = goes_on ? chain_ends_[index_of(*other)] - place.time : 0;
      furthest = std::max({furthest, gap, std::min(chain, horizon + place.work->end - place.time)});
    }
    if (!routine_.contains(place.work)) gaps.push_back(furthest);

    // From the furthest back, leaving out those that a run could hardly tell from the one before.
    std::ranges::sort(gaps, std::greater{});
    std::vector<double> distinct;
    for (const double gap : gaps) {
      if (distinct.empty() || with_margin(gap) * 1.25 + 2 < distinct.back()) distinct.push_back(gap);
    }
    if (distinct.size() > most_delays_at_a_place) {
      distinct.erase(distinct.begin() + 1, distinct.end() - (most_delays_at_a_place - 1));
    }
    return distinct;
  }

  void add_long_lone_delays() {
    std::vector<Trial> lone;
    std::set<std::size_t> seen;
    std::ranges::copy_if(found_.trials, std::back_inserter(lone), [&](const Trial& trial) {
      const Place& place = found_.places[trial.place];
      const auto is_unanswered = [](const Neighbour& other) { return other.work->is_unanswered; };
      return place.point != Point::callback && std::ranges::all_of(place.neighbours, is_unanswered) &&
             seen.insert(trial.place).second;
    });
    if (lone.empty()) return;
    const int delay = std::min({delay_for_lone_work / static_cast<int>(lone.size()), polling_delay, stretch_});
    for (Trial& trial : lone) {
      if (delay >= shortest_long_lone_delay && delay > std::exchange(trial.delay, delay))
        found_.trials.push_back(trial);
    }
  }

  // The shortest hold lets a whole chain of quick callbacks go by. These trials end in the middle of the chain.
  void add_steps(std::size_t index) {
    const Place& place = found_.places[index];
    if (place.neighbours.empty() || !is_held(place.point) || routine_.contains(place.work)) return;
    const double window = place.time + with_margin(place.neighbours.front().gap) + steady_lag;
    std::vector<const Work*> passed;
    std::set<const Work*> dependent{place.work};
    auto next = std::ranges::upper_bound(by_end_, place.time, {}, &Work::end);
    for (; next != by_end_.end() && (*next)->end <= window && passed.size() <= steps.back(); ++next) {
      const Work* other = *next;
      if (other->cause && dependent.contains(&works_[*other->cause])) dependent.insert(other);
      const bool is_beside = other->thread == place.work->thread && other->site->test == place.work->site->test;
      if (other->called_back && is_beside && !dependent.contains(other) && other->end > place.work->end)
        passed.push_back(other);
    }
    for (const std::size_t step : steps) {
      if (step >= passed.size()) return;
      const double reach = passed[step - 1]->end - place.time;
      const int limit = std::min(with_margin(reach) + patience_with_a_step, stretch_);
      found_.trials.push_back({.place = index, .delay = limit, .reach = reach, .until = passed[step - 1]});
    }
  }

  // Whether a clock read may be the look at a deadline between two tries.
  [[nodiscard]] bool may_poll(const Work& reading) const {
    if (reading.site->in_loop) return true;
    const auto later = works_.subspan(index_of(reading) + 1);
    const auto next = std::ranges::find(later, reading.thread, &Work::thread);
    const bool has_interval = reading.cause && works_[*reading.cause].site->what == "interval";
    return has_interval || (next != later.end() && next->is_timer() && next->cause == reading.cause);
  }

  void add_place(const Work& work, Point point, double time) {
    Place place{.work = &work,
                .point = point,
                .time = time,
                .is_concurrent = concurrent_tests_.contains(work.site->test),
                .episode = episodes_[index_of(work)]};
    place.test_span = span_of(work);
    if (const auto test = tests_.find(work.site->test); test != tests_.end()) place.test_span.include(test->second);
    const double horizon = horizon_of(work);
    place.neighbours = neighbours_of(place, horizon);

    std::map<int, double> reach_by_delay;
    const auto add = [&](int delay, double reach) { reach_by_delay.emplace(std::min(delay, stretch_), reach); };
    if (!place.neighbours.empty()) {
      const std::vector<double> gaps = gaps_to_try(place, horizon);
      for (const double gap : gaps) add(with_margin(gap), gap);
      // A test that tries again shows only its first sleep in a run that passes.
      const bool may_be_retried =
          point == Point::hold && std::ranges::any_of(place.neighbours, [](const Neighbour& other) {
            return other.work->is_timer() && other.work->called_back &&
                   (other.work->site->in_loop || other.work->site->what == "interval");
          });
      if (may_be_retried && gaps.front() < polling_delay / 2.0) add(polling_delay, gaps.front());
    } else if (point == Point::hold || point == Point::set) {
      add(lone_delay + (work.site->sort == Sort::data ? static_cast<int>(work.end - time) : 0), work.end - time);
    }
    if (work.site->sort == Sort::clock) {
      add(short_clock_stall, 0);
      const bool has_earlier_reading = !clock_readers_.emplace(work.thread, work.site->test).second;
      if (has_earlier_reading && work.occurrence <= (work.site->library.empty() ? 2 : 1)) {
        add(may_poll(work) ? polling_delay : long_clock_stall, 0);
      }
    }
    reach_by_delay.erase(0);
    if (reach_by_delay.empty()) return;

    // Threads that run the same script share their places.
    const auto [known, is_new] = place_indices_.try_emplace(place.name(), found_.places.size());
    if (!is_new && place.neighbours.empty()) return;
    if (is_new) found_.places.push_back(std::move(place));
    for (const auto& [delay, reach] : reach_by_delay) {
      found_.trials.push_back({.place = known->second, .delay = delay, .reach = reach});
    }
    if (is_new) add_steps(known->second);
  }

  std::span<const Work> works_;
  int stretch_;
  std::vector<double> chain_ends_;
  std::vector<int> episodes_;
  std::set<const Work*> in_long_series_;
  std::set<const Work*> routine_;
  std::vector<const Work*> by_end_;
  // In the order in which they were set.
  std::vector<const Work*> fired_timers_;
  std::map<TestName, Span> tests_;
  std::set<TestName> concurrent_tests_;
  std::set<std::pair<std::size_t, TestName>> clock_readers_;
  std::map<std::string, std::size_t> place_indices_;
  // What has begun and not ended, as the sweep stands.
  std::vector<const Work*> pending_;
  Prospects found_;
};

}  // namespace

Prospects find_prospects(std::span<const Work> works, int stretch) { return Prospector(works, stretch).find(); }

}  // namespace phaseloop::app::hunt
