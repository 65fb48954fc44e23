#pragma once

#include <set>
#include <string>
#include <utility>

#include "phases/node/simple_run.hpp"

namespace phaseloop::node {

// A release's rules on a machine where nothing takes time, so that a test sees only the delays that it makes.
inline Profile instant_profile(int release) {
  static constexpr CostTable no_costs;
  Profile profile = *profile_for_release(release);
  profile.costs = &no_costs;
  return profile;
}

inline Callback say(const SimpleRun& run, std::string word, Action then = {}) {
  return returning([&run, word = std::move(word), then = std::move(then)]() mutable {
    run.print(run.outcome.out.empty() ? word : " " + word);
    if (then) then();
  });
}

inline Callback say_and_throw(const SimpleRun& run, std::string word, Action then = {}) {
  return [first = say(run, std::move(word), std::move(then))]() mutable {
    first();
    return Completion::threw;
  };
}

inline void spin(const SimpleRun& run, Millis span) { run.loop.driver().clock().charge_sleep(span * millisecond); }

inline std::string order_of(int release, const SimpleMain& main, const Schedule& schedule = {}) {
  return run_on_virtual_clock(main, schedule, instant_profile(release)).out;
}

inline std::set<std::string> outputs_of(const SearchResult& result) {
  std::set<std::string> outputs;
  for (const Order& order : result.orders) outputs.insert(order.outcome.out);
  return outputs;
}

}  // namespace phaseloop::node
