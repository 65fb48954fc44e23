#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/driver/virtual/virtual_driver.hpp"
#include "core/loop/uv_loop.hpp"
#include "test/unit/node/random_program.hpp"

namespace phaseloop::node {
namespace {

constexpr std::array searched_releases{10, 18, 20, 24};

// PHASELOOP_SEEDS asks for a longer hunt than the quick one that every test run makes.
unsigned seed_count(unsigned usually) {
  const char* asked = std::getenv("PHASELOOP_SEEDS");
  return asked == nullptr ? usually : static_cast<unsigned>(std::strtoul(asked, nullptr, 10));
}

SearchBounds bounds_of(Millis jitter, int delays) {
  return {.jitter = jitter,
          .delays = delays,
          .max_runs = 1'000'000,
          .timeout_seconds = 600,
          .stuck_seconds = 600,
          .jobs = 1};
}

// Tries every delay at every clock reading, with no solver and no pruning.
class BruteForce {
 public:
  BruteForce(const SimpleMain& main, const Profile& profile, Price budget) : main_(main), profile_(profile) {
    try_schedule({}, budget);
  }

  std::set<std::string> outputs;

 private:
  Path run(const Schedule& schedule, Outcome& outcome) const {
    Path path;
    Chooser chooser(schedule, &path);
    Monitor monitor;
    const BorrowedLoop uv_loop;
    VirtualDriver driver(uv_loop.get(), chooser, monitor, *profile_.costs);
    SimpleProgram program(monitor);
    Loop loop(driver, program, profile_);
    const SimpleRun run{.loop = loop, .program = program, .outcome = outcome};
    loop.run_main(returning([&] { main_(run); }));
    loop.run();
    return path;
  }

  static Millis lateness(const Branch& arrival, const Path& path) {
    const Constraint& question = arrival.question;
    return path.readings[question.first].ms - path.readings[question.second].ms - question.at_most;
  }

  void try_schedule(Schedule schedule, Price budget) {
    std::ranges::sort(schedule);
    if (!tried_.insert(schedule).second) return;
    Outcome outcome;
    const Path path = run(schedule, outcome);
    const auto is_cheating = [&path](const Branch& branch) {
      return branch.kind == Branch::Kind::arrival && branch.taken == 0 && lateness(branch, path) < 0;
    };
    if (std::ranges::any_of(path.branches, is_cheating)) return;
    outputs.insert(outcome.out);

    const auto with = [&schedule](Departure added) {
      Schedule longer = schedule;
      std::erase_if(longer, [&added](const Departure& departure) { return departure.point == added.point; });
      longer.push_back(added);
      return longer;
    };
    for (const Branch& branch : path.branches) {
      if (branch.kind != Branch::Kind::arrival || branch.taken == 0 || lateness(branch, path) != 0) continue;
      try_schedule(with({.point = {PointKind::request_missed, branch.point.ordinal}, .amount = branch.index + 1}),
                   budget);
    }
    for (const Reading& reading : std::span(path.readings).subspan(1)) {
      if (budget.delays == 0 || reading.point.kind == PointKind::work ||
          std::ranges::contains(schedule, reading.point, &Departure::point))
        continue;
      for (Millis amount = 1; amount <= budget.jitter; ++amount) {
        try_schedule(with({.point = reading.point, .amount = amount}),
                     {.jitter = budget.jitter - amount, .delays = budget.delays - 1});
      }
    }
  }

  const SimpleMain& main_;
  const Profile& profile_;
  std::set<Schedule> tried_;
};

TEST(Search, FindsWhatBruteForceFinds) {
  for (unsigned seed = 0; seed < seed_count(40); ++seed) {
    const SimpleMain main = RandomProgram(seed, 5);
    const Profile profile = instant_profile(searched_releases.at(seed % searched_releases.size()));
    const SearchResult found = find_orders(main, bounds_of(2, 2), profile);
    ASSERT_EQ(found.stopped_by, std::nullopt);
    EXPECT_EQ(outputs_of(found), BruteForce(main, profile, {.jitter = 2, .delays = 2}).outputs) << "seed " << seed;
  }
}

TEST(Search, PruningLosesNoOrderAndEveryScheduleReplays) {
  std::size_t pruned_runs = 0;
  std::size_t unpruned_runs = 0;
  for (unsigned seed = 0; seed < seed_count(40); ++seed) {
    const SimpleMain main = RandomProgram(1000 + seed, 6);
    const Profile& profile = *profile_for_release(searched_releases.at(seed % searched_releases.size()));
    SearchBounds bounds = bounds_of(3, 2);
    const SearchResult pruned = find_orders(main, bounds, profile);
    bounds.prune = false;
    const SearchResult unpruned = find_orders(main, bounds, profile);
    EXPECT_EQ(outputs_of(pruned), outputs_of(unpruned)) << "seed " << seed;
    pruned_runs += pruned.runs;
    unpruned_runs += unpruned.runs;

    for (const auto& [outcome, schedule] : pruned.orders) {
      const Outcome again = run_on_virtual_clock(main, schedule, profile);
      EXPECT_EQ(again.out, outcome.out) << "seed " << seed;
      EXPECT_EQ(again.misfit, std::nullopt) << "seed " << seed;
    }
  }
  EXPECT_LT(pruned_runs, unpruned_runs);
}

TEST(Search, GivesTheSameResultForAnyNumberOfWorkersEvenWhenSampling) {
  const SimpleMain main = RandomProgram(7, 24);
  SearchBounds bounds = bounds_of(5, 3);
  bounds.max_runs = 300;
  const SearchResult alone = find_orders(main, bounds);
  bounds.jobs = 3;
  const SearchResult together = find_orders(main, bounds);

  EXPECT_EQ(alone.stopped_by, "max-runs");
  EXPECT_TRUE(alone.sampled);
  EXPECT_EQ(alone.runs, together.runs);
  EXPECT_TRUE(std::ranges::equal(alone.orders, together.orders, {}, &Order::schedule, &Order::schedule));
}

TEST(Search, NeedsOneRunForManyTimersThatCannotRace) {
  const SearchResult found = find_orders(
      [](const SimpleRun& run) {
        for (int index = 0; index < 200; ++index) run.loop.set_timeout(10, say(run, std::to_string(index)));
      },
      bounds_of(5, 3));
  EXPECT_EQ(found.orders.size(), 1);
  EXPECT_EQ(found.runs, 1);
}

TEST(Search, SpendsNoMoreThanTheJitter) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(10, say(run, "long"));
    run.loop.set_timeout(6, say(run, "short"));
  };
  EXPECT_THAT(outputs_of(find_orders(main, bounds_of(3, 3), instant_profile(24))), testing::ElementsAre("short long"));
  const SearchResult found = find_orders(main, bounds_of(4, 3), instant_profile(24));
  ASSERT_EQ(found.orders.size(), 2);
  EXPECT_EQ(found.orders[1].schedule, (Schedule{{.point = {PointKind::timer_set, 2}, .amount = 4}}));
}

}  // namespace
}  // namespace phaseloop::node
