// The browser's loop on the virtual clock, with C++ functions for callbacks.
#include "phases/browser/loop.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "core/driver/virtual/virtual_driver.hpp"
#include "core/loop/simple_program.hpp"
#include "core/loop/uv_loop.hpp"

namespace phaseloop::browser {
namespace {

using testing::ElementsAre;

class FunctionScript final : public Script {
 public:
  [[nodiscard]] bool has_jobs() const override { return !jobs.empty(); }
  Completion run_job() override {
    Callback job = std::move(jobs.front());
    jobs.pop_front();
    return job();
  }
  void report_uncaught() override { on_error(); }

  std::deque<Callback> jobs;
  Action on_error;
};

struct TestPage {
  explicit TestPage(std::string_view name, PageOptions page = {}, const Schedule& schedule = {})
      : options(std::move(page)),
        chooser(schedule),
        driver(uv.get(), chooser, monitor, *find_profile(name)->costs),
        loop(driver, script, *find_profile(name), options) {}

  Callback say(std::string word) {
    return returning([this, word = std::move(word)] { log += (log.empty() ? "" : " ") + word; });
  }
  Timers::Id timer(int timeout, Callback callback) {
    return loop.window().timers().set(timeout, false, std::move(callback));
  }
  void post(Source source, Callback callback) { loop.window().tasks().post({.source = source}, std::move(callback)); }
  void frame(Callback callback, RenderStep step = RenderStep::frame_callbacks) {
    loop.window().rendering().request(step, [callback = std::move(callback)](double) mutable { return callback(); });
  }
  void busy(Millis span) { driver.clock().charge_sleep(span * millisecond); }
  Millis now() { return driver.clock().present().instant.ms; }

  template <typename Function>
  std::string run(Function main) {
    loop.run(returning(std::move(main)));
    return log;
  }

  // The times at which an interval ticks. Its first tick takes `first_takes`.
  std::vector<Millis> ticks(int period, std::size_t count, Millis first_takes = 0) {
    std::vector<Millis> times;
    Timers& timers = loop.window().timers();
    run([&] {
      timers.set(period, true, returning([&] {
                   times.push_back(now());
                   if (times.size() == 1) busy(first_takes);
                   if (times.size() == count) timers.clear(1);
                 }));
    });
    return times;
  }

  std::string log;
  PageOptions options;
  BorrowedLoop uv;
  Chooser chooser;
  Monitor monitor;
  VirtualDriver driver;
  FunctionScript script;
  Loop loop;
};

TEST(BrowserTasks, RunByPriorityThenInPostingOrderWithJobsInBetween) {
  TestPage page("chromium");
  EXPECT_EQ(page.run([&] {
    page.post(Source::background, page.say("background"));
    page.post(Source::posted_message, returning([&] { page.script.jobs.push_back(page.say("job")); }));
    page.timer(0, page.say("timer"));
    page.post(Source::dom, page.say("dom"));
    page.post(Source::user_blocking, page.say("urgent"));
  }),
            "urgent job timer dom background");
}

TEST(BrowserTasks, ReportAnErrorBeforeItsJobsUnlikeTheStandard) {
  for (const auto& [name, expected] : {std::pair{"chromium", "error job"}, {"standard", "job error"}}) {
    TestPage page(name);
    page.script.on_error = [&] { page.say("error")(); };
    EXPECT_EQ(page.run([&] {
      page.timer(0, [&] {
        page.script.jobs.push_back(page.say("job"));
        return Completion::threw;
      });
    }),
              expected);
  }
}

TEST(BrowserTasks, OfTwoSourcesMayRunInEitherOrderByTheStandard) {
  TestPage page("standard", {}, {{.point = {.kind = PointKind::task_source, .ordinal = 1}, .amount = 1}});
  EXPECT_EQ(page.run([&] {
    page.post(Source::posted_message, page.say("message"));
    page.post(Source::dom, page.say("dom"));
  }),
            "dom message");
}

TEST(BrowserTimers, ThatAreDueRunAsOneBatchInFirefoxAlone) {
  for (const auto& [name, expected] : {std::pair{"chromium", "a message b"}, {"firefox", "a b message"}}) {
    TestPage page(name);
    EXPECT_EQ(page.run([&] {
      page.timer(0, page.say("a"));
      page.post(Source::posted_message, page.say("message"));
      page.timer(0, page.say("b"));
    }),
              expected);
  }
}

TEST(BrowserTimers, LeaveABatchOnceItHasTakenFourMilliseconds) {
  TestPage page("firefox");
  EXPECT_EQ(page.run([&] {
    page.timer(0, returning([&] { page.busy(5); }));
    page.timer(0, page.say("b"));
    page.post(Source::posted_message, page.say("message"));
  }),
            "message b");
}

TEST(BrowserTimers, AreClampedAfterSixOrFourTicks) {
  EXPECT_THAT(TestPage("chromium").ticks(0, 8), ElementsAre(0, 0, 0, 0, 0, 0, 4, 8));
  EXPECT_THAT(TestPage("firefox").ticks(0, 6), ElementsAre(0, 0, 0, 0, 4, 8));
}

TEST(BrowserTimers, RepeatOnAGridOrFromTheStartOrFromTheEnd) {
  EXPECT_THAT(TestPage("chromium").ticks(10, 4, 25), ElementsAre(10, 35, 40, 50));
  EXPECT_THAT(TestPage("firefox").ticks(10, 4, 25), ElementsAre(10, 35, 45, 55));
  EXPECT_THAT(TestPage("standard").ticks(10, 4, 25), ElementsAre(10, 45, 55, 65));
}

TEST(BrowserTimers, WakeOnceASecondWhenHidden) {
  EXPECT_THAT(TestPage("chromium", {.hidden = true}).ticks(0, 8), ElementsAre(0, 0, 0, 0, 0, 0, 1000, 2000));
  EXPECT_THAT(TestPage("firefox", {.hidden = true}).ticks(0, 3), ElementsAre(1000, 2000, 3000));
}

TEST(BrowserRendering, TakesItsStepsInOrderAndALaterStepJoinsTheFrame) {
  TestPage page("chromium");
  EXPECT_EQ(page.run([&] {
    page.frame(page.say("paint"), RenderStep::paint);
    page.frame(returning([&] {
                 page.frame(page.say("next-resize"), RenderStep::resize);
                 page.frame(page.say("callback"));
                 page.timer(0, page.say("timer"));
               }),
               RenderStep::resize);
    page.frame(page.say("scroll"), RenderStep::scroll);
  }),
            "scroll callback paint timer next-resize");
}

TEST(BrowserRendering, DropsTheFramesThatACallbackOverranAndStaysOnTheGrid) {
  TestPage page("chromium", {.refresh_rate = 50});
  std::vector<double> stamps;
  const auto request = [&](this const auto& self) -> void {
    page.loop.window().rendering().request(RenderStep::frame_callbacks, [&, self](double stamp) {
      stamps.push_back(stamp);
      if (stamps.size() < 5) self();
      if (stamps.size() == 3) page.busy(65);
      return Completion::returned;
    });
  };
  page.run(request);
  EXPECT_THAT(stamps, ElementsAre(0.1, 14, 34, 94, 114));
}

TEST(BrowserRendering, OvertakesWaitingTasksAtOnceInFirefoxAndLateInChromium) {
  const auto order = [](const char* name, Millis blocked) {
    TestPage page(name);
    return page.run([&] {
      page.timer(0, page.say("timer"));
      page.frame(page.say("frame"));
      page.busy(blocked);
    });
  };
  EXPECT_EQ(order("firefox", 30), "frame timer");
  EXPECT_EQ(order("chromium", 30), "timer frame");
  EXPECT_EQ(order("chromium", 120), "frame timer");
}

TEST(BrowserIdlePeriods, EndAtTheNextTimerAndLeaveANestedRequestForTheNext) {
  TestPage page("chromium");
  IdlePeriods& idle = page.loop.window().idle();
  std::vector<Millis> ends;
  const auto note = [&](IdleDeadline deadline) {
    ends.push_back(deadline.ends_at / millisecond);
    return Completion::returned;
  };
  page.run([&] {
    page.timer(20, page.say("timer"));
    idle.request(0, [&](IdleDeadline deadline) {
      idle.request(0, note);
      return note(deadline);
    });
  });
  EXPECT_THAT(ends, ElementsAre(20, 70));
}

TEST(BrowserPorts, QueueTheirBacklogAtOnceInChromiumAndOneByOneInFirefox) {
  for (const auto& [name, expected] : {std::pair{"chromium", "1 +1 2 3 +2 +3"}, {"firefox", "1 +1 2 +2 3 +3"}}) {
    TestPage page(name);
    Ports& ports = page.loop.ports();
    Dispatcher& window = page.loop.window().dispatcher();
    EXPECT_EQ(page.run([&] {
      const auto [sender, receiver] = ports.open_pair(Ports::Kind::channel);
      ports.listen(receiver, window, [&](const std::string& message) {
        page.post(Source::posted_message, page.say("+" + message));
        return page.say(message)();
      });
      for (const char* message : {"1", "2", "3"}) ports.post(window, sender, message);
    }),
              expected);
  }
}

TEST(BrowserWorkers, LeaveThePageFreeWhileTheyCompute) {
  FunctionScript worker_script;
  TestPage page("chromium");
  EXPECT_EQ(page.run([&] {
    page.loop.add_worker(page.loop.window(), worker_script, returning([&] {
                           page.say("begins")();
                           page.loop.compute(1000 * millisecond);
                           page.say("ends")();
                         }));
    page.timer(500, returning([&] { page.say(std::to_string(page.now()))(); }));
  }),
            "begins 500 ends");
}

}  // namespace
}  // namespace phaseloop::browser
