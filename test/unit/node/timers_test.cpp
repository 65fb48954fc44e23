#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "test/unit/node/order_of.hpp"

namespace phaseloop::node {
namespace {

TEST(Timers, ADelayOutOfRangeIsOneMillisecond) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(2, say(run, "two"));
    run.loop.set_timeout(std::nan(""), say(run, "nan"));
    run.loop.set_timeout(-5, say(run, "negative"));
    run.loop.set_timeout(Timer::longest_delay + 1, say(run, "huge"));
  };
  EXPECT_EQ(order_of(24, main), "nan negative huge two");
}

TEST(Timers, AFractionHasItsOwnListOnlyInNode10) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(1, say(run, "a"));
    run.loop.set_timeout(1.9, say(run, "fraction"));
    run.loop.set_timeout(1, say(run, "b"));
  };
  EXPECT_EQ(order_of(10, main), "a b fraction");
  EXPECT_EQ(order_of(24, main), "a fraction b");
}

TEST(Timers, AListRunsWholeSoALaterDeadlineCanOvertake) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(10, say(run, "10"));
    run.loop.set_timeout(15, say(run, "15"));
    spin(run, 8);
    run.loop.set_timeout(10, say(run, "18"));
    spin(run, 20);
  };
  for (const Profile& profile : all_profiles()) EXPECT_EQ(order_of(profile.release, main), "10 18 15") << profile.name;
}

TEST(Timers, DrainAfterEachFromNode11AndAfterEachListBefore) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(1, say(run, "a", [&run] { run.program.queue_job(say(run, "job")); }));
    run.loop.set_timeout(1, say(run, "b"));
    run.loop.set_timeout(2, say(run, "c"));
    spin(run, 5);
  };
  EXPECT_EQ(order_of(10, main), "a b job c");
  EXPECT_EQ(order_of(11, main), "a job b c");
}

TEST(Timers, AnIntervalCountsFromTheStartOfItsCallbackAndDropsMissedRuns) {
  const auto main = [](const SimpleRun& run) {
    auto interval = std::make_shared<std::weak_ptr<Timer>>();
    *interval = run.loop.set_interval(10, returning([&run, interval, runs = 0]() mutable {
                                        run.print(std::to_string(run.loop.driver().clock().loop_time().ms) + " ");
                                        spin(run, ++runs == 2 ? 35 : 4);
                                        if (runs == 4) run.loop.timers().clear(*interval->lock());
                                      }));
  };
  EXPECT_EQ(order_of(24, main), "10 20 55 65 ");
  EXPECT_EQ(order_of(11, main), "10 24 69 83 ");
}

TEST(Timers, RestartingMovesATimerToTheBackButLeavesAClearedOneDead) {
  const auto main = [](const SimpleRun& run) {
    const auto first = run.loop.set_timeout(1, say(run, "a"));
    run.loop.set_timeout(1, say(run, "b"));
    const auto cleared = run.loop.set_timeout(1, say(run, "c"));
    run.loop.timers().start(*first);
    run.loop.timers().clear(*cleared);
    run.loop.timers().start(*cleared);
  };
  EXPECT_EQ(order_of(10, main), "b a");
  EXPECT_EQ(order_of(24, main), "b a");
}

TEST(Timers, UnrefKeepsATimersPlaceFromNode11) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(1, say(run, "a"));
    run.loop.timers().set_referenced(*run.loop.set_timeout(1, say(run, "b")), false);
    run.loop.set_timeout(1, say(run, "c"));
  };
  EXPECT_EQ(order_of(10, main), "a c b");
  EXPECT_EQ(order_of(11, main), "a b c");
}

TEST(Timers, AnUnreferencedOneDueInTheLastTurnFiresFromNode20) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_immediate(say(run, "immediate", [&run] {
      run.loop.timers().set_referenced(*run.loop.set_timeout(1, say(run, "timer")), false);
      spin(run, 3);
    }));
  };
  EXPECT_EQ(order_of(18, main), "immediate");
  EXPECT_EQ(order_of(20, main), "immediate timer");
}

TEST(Timers, ThePhaseIsEnteredAgainUpToNode20) {
  const auto main = [](const SimpleRun& run) {
    const auto set_inner = [&run] {
      run.loop.set_immediate(say(run, "immediate"));
      run.loop.set_timeout(1, say(run, "inner"));
      spin(run, 3);
      run.loop.driver().clock().read(PointKind::timer_set);
    };
    run.loop.set_timeout(1, say(run, "outer", [&run, set_inner] { run.program.queue_job(returning(set_inner)); }));
  };
  EXPECT_EQ(order_of(20, main), "outer inner immediate");
  EXPECT_EQ(order_of(24, main), "outer immediate inner");
}

TEST(Timers, AfterAThrowTheNextOneRunsBeforeTheThrowersTicks) {
  const auto main = [](const SimpleRun& run) {
    run.program.on_uncaught([] {});
    run.loop.set_timeout(1, say_and_throw(run, "a", [&run] { run.program.queue_tick(say(run, "tick")); }));
    run.loop.set_timeout(1, say(run, "b"));
    run.loop.set_timeout(1, say(run, "c"));
  };
  EXPECT_EQ(order_of(24, main), "a b tick c");
}

TEST(Timers, AMillisecondBeforeTheFirstTimersPhasePutsATimerBeforeAnImmediate) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_timeout(0, say(run, "timeout"));
    run.loop.set_immediate(say(run, "immediate"));
  };
  EXPECT_EQ(order_of(24, main), "immediate timeout");
  EXPECT_EQ(order_of(24, main, {{.point = {PointKind::timers_phase, 1}, .amount = 1}}), "timeout immediate");
}

}  // namespace
}  // namespace phaseloop::node
