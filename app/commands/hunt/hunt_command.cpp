#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "app/analysis/certainty.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/progress_line.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/hunt/hunter.hpp"
#include "app/commands/hunt/report.hpp"

namespace phaseloop::app {
namespace {

// As a shell reports a program that a signal ended.
constexpr int signal_exit_base = 128;

void tell(const std::string& message) { std::fprintf(stderr, "phaseloop: %s\n", message.c_str()); }

int replay_hunt(const Options& options) {
  const auto plan = hunt::decode_plan(*options.schedule);
  if (!plan) throw UsageError("cannot use the schedule '" + escape_controls(*options.schedule) + "': " + plan.error());
  hunt::Launcher launcher(options.script_arguments, options.bounds);
  if (plan->steady_clock && !launcher.has_steady_clock()) {
    tell("this schedule was made on the steady clock, which does not load here, so it may fail less often");
  }
  const hunt::Run run = launcher.replay(*plan);
  if (run.log.threads == 0) throw UsageError("the command starts no Node of release 18 or later");
  if (run.log.delayed_places.size() < plan->delays.size()) {
    tell(
        "the run never came to this schedule's place, so nothing was delayed; has that line or its test's title "
        "changed?");
  }
  return run.end == ProcessResult::End::crashed ? signal_exit_base + run.code : run.code;
}

void log_run(const hunt::Launch& launch, const hunt::Run& run) {
  const char* ending = run.hung() ? "hung" : "failed";
  std::fprintf(stderr, "%-6s %6d ms  %s\n", run.passed() ? "passed" : ending, static_cast<int>(run.duration.count()),
               hunt::encode_plan(launch.plan).c_str());
}

hunt::HuntResult hunt_with_progress(const Options& options) {
  using namespace std::chrono_literals;
  tell("the command really runs, many times, with all its effects");
  hunt::Launcher launcher(options.script_arguments, options.bounds);
  if (options.verbose) launcher.after_run = log_run;
  ProgressLine line;
  // A log cannot be written over, so it gets a line now and then.
  const bool is_log = isatty(STDERR_FILENO) == 0;
  auto last_logged = std::chrono::steady_clock::now();
  return hunt::hunt_for_failures(launcher, hunt::longest_delay(options), [&](const std::string& progress) {
    if (options.verbose) return;
    line.show(progress);
    if (!is_log || std::chrono::steady_clock::now() - last_logged < 5s) return;
    last_logged = std::chrono::steady_clock::now();
    std::fprintf(stderr, "%s\n", progress.c_str());
  });
}

int hunt_and_report(const Options& options) {
  const hunt::HuntResult result = hunt_with_progress(options);
  if (options.json) print(dump_json(hunt::hunt_json(result, options)) + "\n");
  if (!options.json && !result.breakage) print(hunt::hunt_report(result, options, Terminal::detect()));
  if (options.junit) save_file(*options.junit, hunt::hunt_junit(result, options), options);
  if (result.breakage) throw UsageError(hunt::describe_breakage(*result.breakage));
  if (!result.findings.empty()) return exit_code_of(Finding::found);
  return exit_code_of(result.stop == Stop::none && result.unconfirmed.empty() ? Finding::nothing : Finding::undecided);
}

}  // namespace

int hunt_command(const Options& options) {
  if (options.script_arguments.empty() || !options.files.empty()) {
    throw UsageError("give the command that runs your tests after --, as in: phaseloop hunt -- npm test");
  }
  return as_command([&options] { return options.schedule ? replay_hunt(options) : hunt_and_report(options); });
}

}  // namespace phaseloop::app
