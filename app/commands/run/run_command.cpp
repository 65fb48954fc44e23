#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "app/analysis/hunt_line.hpp"
#include "app/analysis/piped_input.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/cli/platform.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "app/cli/verbose_log.hpp"
#include "app/commands/commands.hpp"
#include "bindings/flaky/test_file.hpp"
#include "bindings/modules/pasted_file.hpp"
#include "bindings/run.hpp"

namespace phaseloop::app {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool checks_for_leaks = true;
#else
constexpr bool checks_for_leaks = false;
#endif

// Holds a replay's output back until its schedule is known to fit.
class HeldOutput final : public js::Output {
 public:
  void write(int descriptor, std::string_view text) override {
    if (pieces_.empty() || pieces_.back().first != descriptor) pieces_.emplace_back(descriptor, "");
    pieces_.back().second += text;
  }
  void release_to(js::Output& output) const {
    for (const auto& [descriptor, text] : pieces_) output.write(descriptor, text);
  }

 private:
  std::vector<std::pair<int, std::string>> pieces_;
};

// It is called from within the script, which no exception may cross.
[[noreturn]] void leave_with_write_error(int error_number) {
  std::fprintf(stderr, "phaseloop: cannot write to standard output: %s\n", std::strerror(error_number));
  std::_Exit(UsageError::exit_code);
}

// As with node, the words after FILE are the script's.
Options with_script_arguments(Options options) {
  const auto first = options.files.begin() + (options.code || options.files.empty() ? 0 : 1);
  options.script_arguments.insert(options.script_arguments.begin(), first, options.files.end());
  options.files.erase(first, options.files.end());
  return options;
}

// A plain run is as near to a real one as this build can make it.
Options with_available_clock(Options options) {
  if (real_driver_maker() != nullptr || options.schedule || options.clock == "virtual") return options;
  if (options.clock == "real") throw UsageError("the WebAssembly engine has no real clock; run the script with node");
  std::fputs(
      "phaseloop: the WebAssembly engine runs on the virtual clock, where waiting takes no time and no file is "
      "changed\n",
      stderr);
  options.clock = "virtual";
  options.allow_effects = true;
  return options;
}

// A test file that needs what phaseloop lacks, even to load, has no verdict here.
bool is_declined_test_file(const Outcome& outcome, const js::RunRequest& request) {
  return outcome.exit_code != 0 && std::ranges::contains(outcome.gaps, GapKind::unsupported, &Gap::kind) &&
         request.host.node && js::looks_like_tests(request.script.source);
}

int exit_code_of(const Outcome& outcome, const js::RunRequest& request) {
  if (is_declined_test_file(outcome, request)) {
    const std::string line = request.script.is_file() ? hunt_line_for(request.script) : "phaseloop hunt -- COMMAND";
    std::fprintf(stderr,
                 "phaseloop: these tests use something that phaseloop lacks. To run them on your own Node:\n  %s\n",
                 escape_controls(line).c_str());
    if (outcome.exit_code && outcome.tests.empty()) return limit_exit_code;
  }
  if (outcome.exit_code) return *outcome.exit_code;
  std::fprintf(stderr, "phaseloop: stopped. %s\n", describe_stop(outcome, request).c_str());
  return limit_exit_code;
}

}  // namespace

int run_command(const Options& given) {
  const Options options = with_available_clock(with_script_arguments(given));
  if (options.schedule && options.clock == "real") throw UsageError("--schedule needs the virtual clock");
  Replay replay = make_replay(options, load_script(options));
  js::RunRequest& request = replay.request;
  if (!replay.token && options.clock != "virtual") {
    request.make_driver = real_driver_maker();
    request.limits = request.limits.without_analysis_limits();
  } else {
    request.script = with_piped_input(std::move(request.script), request.limits);
  }

  // A write to a closed socket must be an error that the script can handle.
  std::signal(SIGPIPE, SIG_IGN);
  js::ProcessOutput output(leave_with_write_error);
  const auto log = options.verbose ? make_verbose_log() : nullptr;
  if (replay.token) {
    std::optional<HeldOutput> held;
    const auto run = [&](TraceSink* sink) {
      return js::run_script(request, replay.schedule(), {.output = &held.emplace(), .sink = sink});
    };
    Outcome outcome = run(nullptr);
    if (replay.allow_for_added_lines(outcome) || log) outcome = run(log.get());
    if (!outcome.misfit) held->release_to(output);
    replay.check_fit(outcome);
    return exit_code_of(outcome, request);
  }

  // Freeing the heap of a process that is about to end only takes time.
  const auto leave_at_once = [&request](js::Host& /*host*/, const Outcome& outcome) {
    if (!checks_for_leaks && !js::PastedFile::needs_removing(request.script))
      std::_Exit(exit_code_of(outcome, request));
  };
  return exit_code_of(js::run_script(request, {}, {.output = &output, .sink = log.get(), .after = leave_at_once}),
                      request);
}

}  // namespace phaseloop::app
