#include "phases/node/simple_run.hpp"

#include "core/driver/real/real_driver.hpp"
#include "core/driver/virtual/virtual_driver.hpp"
#include "core/loop/uv_loop.hpp"

namespace phaseloop::node {
namespace {

// A virtual run that gets this far is taken for endless.
constexpr StepLimits simple_run_limits{.microtasks_in_a_row = 3'000'000, .callbacks = 2'000'000, .sleeps = 100'000};

Outcome run_to_end(const SimpleMain& main, Driver& driver, const Profile& profile) {
  Outcome outcome;
  Monitor& monitor = driver.monitor();
  SimpleProgram program(monitor);
  Loop loop(driver, program, profile);
  const SimpleRun run{.loop = loop, .program = program, .outcome = outcome};
  loop.run_main(returning([&] { main(run); }));
  loop.run();

  outcome.stop = monitor.stop_reason();
  if (!is_limit(outcome.stop)) outcome.exit_code = outcome.stop == Stop::exited ? 1 : 0;
  outcome.order_digest = monitor.order_digest();
  outcome.misfit = driver.chooser().unused_departure();
  return outcome;
}

Outcome run_as_chosen(const SimpleMain& main, Chooser chooser, const Profile& profile) {
  Monitor monitor(simple_run_limits);
  const BorrowedLoop loop;
  VirtualDriver driver(loop.get(), chooser, monitor, *profile.costs);
  return run_to_end(main, driver, profile);
}

}  // namespace

void SimpleRun::print(std::string_view text) const {
  outcome.out += text;
  loop.driver().monitor().printed(1, text);
}

Outcome run_on_real_clock(const SimpleMain& main, const Profile& profile) {
  Chooser chooser;
  Monitor monitor;
  const BorrowedLoop loop;
  RealDriver driver(loop.get(), chooser, monitor);
  return run_to_end(main, driver, profile);
}

Outcome run_on_virtual_clock(const SimpleMain& main, const Schedule& schedule, const Profile& profile) {
  return run_as_chosen(main, Chooser(schedule), profile);
}

SearchResult find_orders(const SimpleMain& main, const SearchBounds& bounds, const Profile& profile) {
  const auto run = [&](const Schedule& schedule, Path& path, Millis jitter) {
    return run_as_chosen(main, Chooser(schedule, &path, jitter), profile);
  };
  return search(run, bounds);
}

}  // namespace phaseloop::node
