#include <gmock/gmock.h>

#include <vector>

#include "test/unit/node/order_of.hpp"

namespace phaseloop::node {
namespace {

Action enter(const SimpleRun& run, StepKind kind, Callback callback) {
  return [&run, kind, callback = std::move(callback)]() mutable {
    run.loop.run_callback(kind, no_work_id, std::move(callback));
  };
}

void work_in_every_phase(const SimpleRun& run) {
  run.loop.close(enter(run, StepKind::close, say(run, "close")));
  run.loop.set_immediate(say(run, "check"));
  run.loop.submit("request", {}, say(run, "poll"));
  run.loop.defer(enter(run, StepKind::io, say(run, "pending")));
  run.loop.set_timeout(1, say(run, "timers"));
  spin(run, 1);
}

TEST(Phases, RunInOrderOnEveryRelease) {
  for (const Profile& profile : all_profiles()) {
    EXPECT_EQ(order_of(profile.release, work_in_every_phase), "timers pending poll check close") << profile.name;
  }
}

TEST(Phases, EachBeginsOnceInATurn) {
  std::vector<Phase> phases;
  order_of(18, [&phases](const SimpleRun& run) {
    run.loop.set_immediate(say(run, "check"));
    run.loop.observe_phases([&phases](Phase phase) {
      phases.push_back(phase);
      return Completion::returned;
    });
  });
  EXPECT_THAT(phases, testing::ElementsAre(Phase::timers, Phase::pending, Phase::idle, Phase::prepare, Phase::poll,
                                           Phase::check, Phase::close));
}

TEST(Phases, FromPollTheRealLoopGoesToCheckThenCloseThenTimers) {
  const Outcome outcome = run_on_real_clock([](const SimpleRun& run) {
    run.loop.submit(
        "request", [] {}, say(run, "poll", [&run] {
          run.loop.set_timeout(1, say(run, "timers"));
          run.loop.close(enter(run, StepKind::close, say(run, "close")));
          run.loop.set_immediate(say(run, "check"));
        }));
  });
  EXPECT_EQ(outcome.out, "poll check close timers");
}

TEST(PendingPhase, AlsoRunsStraightAfterPollFromNode18) {
  const auto main = [](const SimpleRun& run) {
    run.loop.submit("request", {}, say(run, "poll", [&run] {
                      run.loop.set_immediate(say(run, "check"));
                      run.loop.defer(enter(run, StepKind::io, say(run, "pending")));
                    }));
  };
  EXPECT_EQ(order_of(10, main), "poll check pending");
  EXPECT_EQ(order_of(18, main), "poll pending check");
}

TEST(IdlePhase, OnlyAReferencedImmediateKeepsPollFromBlocking) {
  const auto with_immediate = [](bool referenced) {
    return order_of(24, [referenced](const SimpleRun& run) {
      run.loop.set_timeout(50, say(run, "timer"));
      const auto immediate = run.loop.set_immediate(
          returning([&run] { run.print("at " + std::to_string(run.loop.driver().clock().loop_time().ms)); }));
      run.loop.check().set_referenced(*immediate, referenced);
    });
  };
  EXPECT_EQ(with_immediate(true), "at 0 timer");
  EXPECT_EQ(with_immediate(false), "at 50 timer");
}

TEST(PollPhase, ARequestMadeInPollWaitsForTheNextTurn) {
  const auto main = [](const SimpleRun& run) {
    run.loop.submit("first", {}, say(run, "first", [&run] {
                      run.loop.submit("second", {}, say(run, "second"));
                      run.loop.set_immediate(say(run, "immediate"));
                      spin(run, 5);
                    }));
  };
  EXPECT_EQ(order_of(24, main), "first immediate second");
}

TEST(PollPhase, AFifthRequestWaitsForAThread) {
  const auto main = [](const SimpleRun& run) {
    for (const char* name : {"a", "b", "c", "d"}) run.loop.submit(name, {}, say(run, name), 30 * millisecond);
    run.loop.submit("quick", {}, say(run, "quick"), millisecond);
    run.loop.set_timeout(10, say(run, "timer"));
  };
  EXPECT_EQ(order_of(24, main), "timer a b c d quick");
}

TEST(CheckPhase, DrainsAfterEachImmediateFromNode11AndNewOnesWaitATurn) {
  const auto main = [](const SimpleRun& run) {
    run.loop.set_immediate(say(run, "a", [&run] {
      run.program.queue_job(say(run, "job"));
      run.loop.set_immediate(say(run, "next"));
      run.loop.close(enter(run, StepKind::close, say(run, "close")));
    }));
    run.loop.set_immediate(say(run, "b"));
  };
  EXPECT_EQ(order_of(10, main), "a b job close next");
  EXPECT_EQ(order_of(11, main), "a job b close next");
}

TEST(CheckPhase, AMemberOfTheRunningBatchCanBeCleared) {
  const auto main = [](const SimpleRun& run) {
    auto second = std::make_shared<std::shared_ptr<Immediate>>();
    run.loop.set_immediate(say(run, "a", [&run, second] { run.loop.check().clear(**second); }));
    *second = run.loop.set_immediate(say(run, "b"));
    run.loop.set_immediate(say(run, "c"));
  };
  EXPECT_EQ(order_of(24, main), "a c");
}

TEST(CheckPhase, AfterTheLastImmediateThrowsTheNextBatchRunsAtOnceFromNode11) {
  const auto main = [](const SimpleRun& run) {
    run.program.on_uncaught([] {});
    run.loop.set_immediate(say_and_throw(run, "last", [&run] {
      run.loop.set_immediate(say(run, "next"));
      run.loop.set_timeout(1, say(run, "timer"));
      spin(run, 3);
    }));
  };
  EXPECT_EQ(order_of(10, main), "last timer next");
  EXPECT_EQ(order_of(24, main), "last next timer");
}

TEST(ClosePhase, TheLastOneClosedComesFirst) {
  const auto main = [](const SimpleRun& run) {
    for (const char* name : {"a", "b", "c"}) run.loop.close(enter(run, StepKind::close, say(run, name)));
  };
  EXPECT_EQ(order_of(24, main), "c b a");
}

TEST(Checkpoint, DrainsAllTicksThenAllJobsAndStartsOver) {
  const auto main = [](const SimpleRun& run) {
    run.program.queue_job(say(run, "job1", [&run] {
      run.program.queue_tick(say(run, "tick3"));
      run.program.queue_job(say(run, "job2"));
    }));
    run.program.queue_tick(say(run, "tick1", [&run] { run.program.queue_tick(say(run, "tick2")); }));
  };
  EXPECT_EQ(order_of(24, main), "tick1 tick2 job1 job2 tick3");
}

TEST(Checkpoint, AThrowingTickLeavesTheRestForTheNextDrain) {
  const auto main = [](const SimpleRun& run) {
    run.program.on_uncaught([] {});
    run.loop.set_immediate(say(run, "immediate"));
    run.program.queue_tick(say_and_throw(run, "thrower"));
    run.program.queue_tick(say(run, "tick"));
  };
  EXPECT_EQ(order_of(24, main), "thrower tick immediate");
  EXPECT_EQ(order_of(26, main), "thrower immediate tick");
}

TEST(Checkpoint, AnErrorThatNothingHandlesEndsTheRun) {
  const Outcome outcome = run_on_virtual_clock([](const SimpleRun& run) {
    run.loop.set_immediate(say_and_throw(run, "a"));
    run.loop.set_immediate(say(run, "b"));
  });
  EXPECT_EQ(outcome.out, "a");
  EXPECT_EQ(outcome.exit_code, 1);
}

}  // namespace
}  // namespace phaseloop::node
