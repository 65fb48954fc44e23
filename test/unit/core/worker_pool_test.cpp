#include "core/search/runners/worker_pool.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

#include "core/loop/run_in_progress.hpp"

namespace phaseloop {
namespace {

using AnswerStatus = WorkerPool::Answer::Status;
using namespace std::chrono_literals;

std::string answer_or_fail(std::string_view question) {
  if (question == "crash") std::raise(SIGKILL);
  while (question == "hang") pause();
  return std::string(question) + "!";
}

TEST(WorkerPool, ACrashLosesOnlyItsOwnAnswer) {
  WorkerPool pool(answer_or_fail, 1, 600s);
  const std::vector<std::string> questions{"a", "crash", "b", std::string(100'000, 'c')};
  const auto answers = pool.ask(questions);
  EXPECT_EQ(answers[0].bytes, "a!");
  EXPECT_EQ(answers[1].status, AnswerStatus::crashed);
  EXPECT_EQ(answers[2].bytes, "b!");
  EXPECT_EQ(answers[3].bytes, questions[3] + "!");
}

TEST(WorkerPool, EndsAWorkerThatHangs) {
  WorkerPool pool(answer_or_fail, 1, 20ms);
  EXPECT_EQ(pool.ask(std::vector<std::string>{"hang"}).front().status, AnswerStatus::stuck);
}

TEST(WorkerPool, AStuckRunHandsOverItsOutput) {
  const auto print_and_spin = [](std::string_view /*question*/) {
    const Outcome outcome{.out = "so far", .err = "a warning"};
    const RunInProgress in_progress(outcome);
    while (getpid() != 0) {
    }
    return std::string();
  };
  const WorkerPool::Answer answer = WorkerPool(print_and_spin, 1, 20ms).ask(std::vector<std::string>{""}).front();
  EXPECT_EQ(answer.status, AnswerStatus::stuck);
  EXPECT_EQ(answer.bytes, "so far");
  EXPECT_EQ(answer.errors, "a warning");
}

TEST(WorkerPool, GoesOnAnsweringAfterGivingUp) {
  WorkerPool pool(answer_or_fail, 2, 600s);
  int looks = 0;
  EXPECT_EQ(pool.ask(std::vector<std::string>{"hang"}, [&looks] { return ++looks > 1; }).front().status,
            AnswerStatus::unanswered);
  EXPECT_EQ(pool.ask(std::vector<std::string>{"a"}).front().bytes, "a!");
}

}  // namespace
}  // namespace phaseloop
