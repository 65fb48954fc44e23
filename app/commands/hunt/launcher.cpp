#include "app/commands/hunt/launcher.hpp"

#include <uv.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>

#include "app/cli/embedded_files.hpp"
#include "app/cli/json.hpp"
#include "app/cli/platform.hpp"
#include "app/commands/hunt/failures.hpp"
#include "app/real/files.hpp"

namespace phaseloop::app::hunt {
namespace {

std::string inherited(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Another C library than the one that it was built for refuses it, and may then start no program at all.
std::string loadable_shim(Supervisor& supervisor) {
  try {
    const std::string shim = install_shim("steady-clock.so");
    const Supervisor::Job probe{
        .invocation = {.environment = {"LD_PRELOAD=" + shim}, .arguments = {"/bin/sh", "-c", ":"}},
        .limit = std::chrono::minutes(1)};
    const ProcessResult result = supervisor.run({&probe, 1}).front().result;
    return result.code == 0 && !result.err.contains("steady-clock") ? shim : "";
  } catch (const RealRunError&) {
    return "";
  }
}

// The preload finds its plan and its log beside itself.
std::vector<std::string> steering_variables(const Launch& launch, const ScratchFolder& folder,
                                            const std::string& shim) {
  folder.add("plan.json", dump_json({{"survey", launch.mode == Launch::Mode::survey},
                                     {"delays", launch.plan.delays},
                                     {"until", launch.plan.until},
                                     {"limits", launch.limits}}));
  const std::string preload = std::filesystem::absolute(folder.add("preload.cjs", embedded_file("app/preload.cjs")));
  const std::string option = "--require " + dump_json(to_system_path(preload));
  const std::string own_options = inherited("NODE_OPTIONS");
  std::vector<std::string> variables{"NODE_OPTIONS=" + option + (own_options.empty() ? "" : " " + own_options),
                                     "PHASELOOP_PRELOAD=" + option};
  if (shim.empty()) return variables;
  const std::string own_libraries = inherited("LD_PRELOAD");
  variables.push_back("LD_PRELOAD=" + (own_libraries.empty() ? "" : own_libraries + ":") + shim);
  variables.emplace_back(launch.plan.steady_clock ? "PHASELOOP_CLOCK=steady" : "PHASELOOP_CLOCK=real");
  return variables;
}

}  // namespace

Launcher::Launcher(std::vector<std::string> command, const SearchBounds& bounds)
    : command_(std::move(command)),
      deadline_(std::chrono::steady_clock::now() +
                std::chrono::ceil<Duration>(std::chrono::duration<double>(bounds.timeout_seconds))),
      max_runs_(bounds.max_runs),
      jobs_(bounds.jobs == 0 ? uv_available_parallelism() : bounds.jobs) {
  shim_ = loadable_shim(supervisor_);
}

Duration Launcher::time_left() const {
  return std::chrono::floor<Duration>(deadline_ - std::chrono::steady_clock::now());
}

std::vector<Run> Launcher::run_all(std::span<const Launch> launches) {
  const Duration left = time_left();
  if (runs_left() == 0) throw OutOfBounds{Stop::max_runs};
  if (left <= Duration::zero()) throw OutOfBounds{Stop::timeout};
  launches = launches.first(std::min(launches.size(), runs_left()));
  runs_ += launches.size();
  std::vector<Run> runs = start(launches, left, false);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (after_run) after_run(launches[index], runs[index]);
    if (runs[index].hung() && launches[index].patience.value_or(left) >= left) throw OutOfBounds{Stop::timeout};
  }
  return runs;
}

Run Launcher::replay(const Plan& plan) {
  const Launch launch{.plan = plan};
  return std::move(start({&launch, 1}, Duration::max(), true).front());
}

std::vector<Run> Launcher::start(std::span<const Launch> launches, Duration limit, bool in_foreground) {
  std::deque<ScratchFolder> folders;
  std::vector<Supervisor::Job> jobs;
  for (const Launch& launch : launches) {
    const ScratchFolder& folder = folders.emplace_back();
    Invocation invocation{.arguments = command_, .in_foreground = in_foreground};
    if (launch.mode != Launch::Mode::plain) invocation.environment = steering_variables(launch, folder, shim_);
    jobs.push_back({.invocation = std::move(invocation), .limit = std::min(limit, launch.patience.value_or(limit))});
  }

  std::vector<Run> runs;
  for (const auto& [result, duration] : supervisor_.run(jobs, meanwhile)) {
    std::ifstream log(folders[runs.size()].path() + "/log");
    const bool ends_line = result.out.empty() || result.out.ends_with('\n');
    runs.push_back({.end = result.end,
                    .code = result.code,
                    .output = without_colours(result.out + (ends_line ? "" : "\n") + result.err),
                    .duration = duration,
                    .log = read_log(log)});
  }
  return runs;
}

}  // namespace phaseloop::app::hunt
