// The commands and their flags. CLI11 is slow to compile, so this is the only file that includes it.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <sstream>

#include "app/cli/output_file.hpp"
#include "app/cli/report_paths.hpp"
#include "app/commands/commands.hpp"

namespace phaseloop::app {
namespace {

// Options in this group change what a run does, so replay commands repeat them.
constexpr const char* run_group = "The run";
constexpr const char* page_group = "The page, in a browser";
constexpr const char* limits_group = "Limits";

void add_source_flags(CLI::App& command, Options& options) {
  command.add_option("FILE", options.files, "The script, or - for standard input. Its own arguments follow --")
      ->type_name("");
  command.add_option("-e,--eval", options.code, "Take this code in place of FILE")->type_name("CODE");
  const auto set_input_type = [&options](const std::string& type) {
    options.input_type = type == "module" ? js::InputType::module : js::InputType::commonjs;
  };
  command.add_option_function<std::string>("--input-type", set_input_type, "How to read the script")
      ->check(CLI::IsMember({"commonjs", "module"}))
      ->option_text("{commonjs,module}");
}

void add_script_flags(CLI::App& command, Options& options) {
  add_source_flags(command, options);
  command.get_option("--input-type")->group(run_group);
  command.add_option("-r,--require", options.preloads, "Load this module first")
      ->type_name("MODULE")
      ->allow_extra_args(false)
      ->group(run_group);
  command.add_flag("--allow-effects", options.allow_effects, "Let a virtual run start child processes")
      ->group(run_group);
}

void add_host_flags(CLI::App& command, Options& options) {
  command
      .add_option("--host", options.hosts,
                  "node10, node11, node12, node14, node16, node18, node20, node22, node24 (the default, or just node), "
                  "node26, chromium, firefox or browser")
      ->type_name("HOST")
      ->allow_extra_args(false);
  command.add_flag_callback("--legacy", [&options] { options.hosts.emplace_back("node10"); }, "Same as --host node10");
}

void add_page_flags(CLI::App& command, Options& options) {
  browser::PageOptions& page = options.page;
  const auto set_inputs = [&page](const std::vector<std::string>& texts) {
    auto inputs = browser::parse_inputs(texts);
    if (!inputs) throw CLI::ValidationError("--input", inputs.error());
    page.inputs = std::move(*inputs);
  };
  for (CLI::Option* option : {
           command.add_option("--body", page.body, "The markup of the page's body")->type_name("HTML"),
           command
               .add_option_function<std::vector<std::string>>(
                   "--input", set_inputs, "What the user does: 'click #id @10ms', key, scroll, resize, hide or show")
               ->type_name("ACTION")
               ->allow_extra_args(false),
           command.add_flag("--hidden", page.hidden, "Start as a background tab"),
           command.add_option("--refresh-rate", page.refresh_rate, "The display's frames a second")
               ->check(CLI::Range(1.0, 1000.0).description(""))
               ->type_name("HZ")
               ->capture_default_str(),
           command.add_flag("--paints", page.paints, "Print what each paint changes, as part of the output"),
           command.add_flag("--standard", options.standard, "Add every order that the standard allows"),
       }) {
    option->group(page_group)->each([&options, option](const std::string&) { options.page_flag = option->get_name(); });
  }
}

CLI::Validator above_zero() {
  return {[](std::string& text) { return CLI::PositiveNumber(text).empty() ? "" : "must be a number above 0"; }, ""};
}

CLI::Option* as_size(CLI::Option* option, std::size_t usual) {
  // Made only when it is used, since its table of units would add to every start.
  return option->transform(CLI::Validator([](std::string& text) { return CLI::AsSizeValue(false)(text); }, ""))
      ->type_name("SIZE")
      ->default_str(std::to_string(usual >> 20U) + "MB");
}

void add_limit_flags(CLI::App& command, js::Limits& limits) {
  const auto count = [&command](const char* name, auto& value, const char* description) {
    return command.add_option(name, value, description)
        ->check(above_zero())
        ->type_name("N")
        ->capture_default_str()
        ->group(limits_group);
  };
  const auto size = [&](const char* name, auto& value, const char* description) {
    return as_size(count(name, value, description), value);
  };
  size("--max-source", limits.source_bytes, "Of one source file");
  size("--max-memory", limits.memory_bytes, "Of the script's heap; on the real clock 1GB by default")
      ->each([&limits](const std::string&) { limits.real_clock_memory_bytes.reset(); });
  size("--max-output", limits.steps.output_bytes, "Of a virtual run's output");
  count("--max-operations", limits.operations_in_a_row, "Calls and loop turns in one callback of a virtual run");
  count("--max-microtasks", limits.steps.microtasks_in_a_row, "Ticks and jobs in a row in a virtual run");
  count("--max-callbacks", limits.steps.callbacks, "Callbacks in a virtual run");
  count("--max-waits", limits.steps.sleeps, "Waits for a timer in a virtual run");
  count("--max-seconds", limits.seconds, "Processor time that one virtual run may take")->type_name("S");
}

void add_schedule_flag(CLI::App& command, Options& options) {
  command.add_option("--schedule", options.schedule, "Replay an order that races listed, on the virtual clock")
      ->type_name("TOKEN");
}

// What every command that runs a script has.
void add_request_flags(CLI::App& command, Options& options) {
  add_script_flags(command, options);
  add_host_flags(command, options);
  add_page_flags(command, options);
  add_limit_flags(command, options.limits);
}

void add_run_flags(CLI::App& command, Options& options) {
  add_request_flags(command, options);
  add_schedule_flag(command, options);
  command.add_option("--clock", options.clock, "On the virtual clock, waiting takes no time")
      ->check(CLI::IsMember({"real", "virtual"}))
      ->option_text("{real,virtual}");
  command.add_flag("-v,--verbose", options.verbose, "Log each phase and callback on standard error");
}

void add_search_flags(CLI::App& command, SearchBounds& bounds) {
  const auto add = [&command](const char* name, auto& value, const char* unit, const char* description, double least) {
    command.add_option(name, value, description)
        ->check(CLI::Range(least, 1e9).description(""))
        ->type_name(unit)
        ->capture_default_str()
        ->group("The search");
  };
  add("--jitter", bounds.jitter, "MS", "How much unexpected delay one run may have", 0);
  add("--delays", bounds.delays, "N", "In how many places", 0);
  add("--max-runs", bounds.max_runs, "N", "Stop after so many runs", 1);
  add("--timeout", bounds.timeout_seconds, "S", "Stop after so many seconds", 0);
  add("--jobs", bounds.jobs, "N", "Worker processes; 0 for one on each core", 0);
  add("--seed", bounds.seed, "N", "For the sample taken when there are too many schedules", 0);
  command
      .add_flag_callback(
          "--no-prune", [&bounds] { bounds.prune = false; }, "Also try the schedules that cannot give a new order")
      ->group("The search");
}

void add_races_flags(CLI::App& command, Options& options) {
  add_request_flags(command, options);
  add_search_flags(command, options.bounds);
  command.add_option("--expect", options.expect, "Say whether this output comes always, sometimes or never")
      ->type_name("'A B C'");
  command.add_flag("--check", options.check, "Exit 1 on more than one order or a failing one, 3 if undecided");
  command.add_flag("--all", options.all, "Show every order, and every line of it");
  command.add_option("--html", options.html, "Write a viewer that steps through each order")->type_name("PATH");
  command.get_option("FILE")->description("Scripts, test files or folders of them, or - for standard input");
  const auto add = [&command](const char* name, auto& value, const char* unit, const char* description) {
    return command.add_option(name, value, description)->type_name(unit)->group("Test files");
  };
  add("--grep", options.grep, "REGEX", "Search and report only the tests whose full names match");
  add("--stretch", options.stretch, "MS", "The longest single delay to try: 250 in a script, 4000 in a test")
      ->check(CLI::Range(0.0, 1e9).description(""))
      ->group("The search");
  add("--junit", options.junit, "PATH", "Write the verdicts as JUnit XML");
  command.add_flag("--json", options.json, "Print the result as JSON");
}

void add_hunt_flags(CLI::App& command, Options& options) {
  SearchBounds& bounds = options.bounds;
  bounds.timeout_seconds = 60;
  bounds.jobs = 1;
  const auto add = [&command](const char* name, auto& value, const char* unit, const char* description, double least) {
    command.add_option(name, value, description)
        ->check(CLI::Range(least, 1e9).description(""))
        ->type_name(unit)
        ->capture_default_str();
  };
  add("--timeout", bounds.timeout_seconds, "S", "Stop after so many seconds", 0);
  add("--max-runs", bounds.max_runs, "N", "Stop after so many runs", 1);
  add("--stretch", options.stretch, "MS", "The longest single delay to try: 4000 unless given", 0);
  add("--jobs", bounds.jobs, "N", "Runs at a time; 0 for one on each core", 0);
  command.add_option("--junit", options.junit, "Write the findings as JUnit XML")->type_name("PATH");
  command.add_flag("--json", options.json, "Print the result as JSON");
  command.add_flag("-v,--verbose", options.verbose, "Log each run and its token on standard error");
  command.add_option("--schedule", options.schedule, "Run the command once, with the delay that hunt found")
      ->type_name("TOKEN")
      ->excludes("--json", "--junit");
  // In no group, so that the help leaves it out: a command that lacks its dashes gets a message of its own.
  command.add_option("COMMAND", options.files)->group("");
  command.usage("Usage: phaseloop hunt [OPTIONS] -- COMMAND...");
  command.footer("The command really runs, many times over, with all its effects on files, processes and the network.");
}

void add_verify_flags(CLI::App& command, Options& options) {
  add_request_flags(command, options);
  add_search_flags(command, options.bounds);
  VerifyOptions& verify = options.verify;
  const auto add = [&command](const char* name, auto& value, const char* unit, const char* description) {
    return command.add_option(name, value, description)->type_name(unit)->group("The real runtime");
  };
  const auto up_to_a_million = CLI::Range(0.0, 1e6).description("");
  auto* node = add("--node", verify.node, "PATH", "The Node to run; by default the one on PATH");
  auto* browser = add("--browser", verify.browser, "PATH", "Run this Chromium or Firefox, headless")->excludes(node);
  add("--recording", verify.recording, "PATH", "Run nothing, and judge what verify --json printed earlier")
      ->excludes(node, browser);
  add("--runs", verify.runs, "N", "Runs that know nothing of the predictions; up to 20 by default")
      ->check(up_to_a_million);
  add("--max-steered", verify.max_steered, "N", "Predicted orders to steer Node towards")
      ->check(up_to_a_million)
      ->capture_default_str();
  add("--run-timeout", verify.run_timeout_seconds, "S", "Give up on a real run after so many seconds")
      ->check(CLI::Range(0.001, 1e6).description(""))
      ->capture_default_str();
  add("--schedule", options.schedule, "TOKEN", "Make Node print this order, and show a command to do it again");
  command
      .add_flag_callback(
          "--no-widen", [&verify] { verify.widen = false; }, "Never search beyond --jitter and --delays")
      ->group("The search");
  command.add_flag("--json", options.json, "Print the result as JSON");
  command.footer("The script really runs, many times over, with all its effects on files, processes and the network.");
}

void add_compare_flags(CLI::App& command, Options& options) {
  add_request_flags(command, options);
  command.get_option("--host")->description("Once for each host, or all; by default node10, node and browser");
  add_search_flags(command, options.bounds);
  auto* expect =
      command.add_option("--expect", options.expect, "Say where this output comes always, sometimes or never");
  expect->type_name("'A B C'");
  command.add_flag("--check", options.check, "Exit 1 if the hosts differ, 3 if undecided");
  command.add_flag("--all", options.all, "Show every line of a long output");
  auto* json = command.add_flag("--json", options.json, "Print the result as JSON");
  command.add_flag("--markdown", options.markdown, "Print the result as Markdown")->excludes(json, expect);
  command.add_option("--html", options.html, "Write a viewer with the hosts side by side")->type_name("PATH");
}

void add_explain_flags(CLI::App& command, Options& options) {
  add_request_flags(command, options);
  add_schedule_flag(command, options);
  add_search_flags(command, options.bounds);
  ExplainOptions& explain = options.explain;
  command.add_option("--why", explain.why, "Say why one printed line comes before another, and search for a flip")
      ->expected(2)
      ->allow_extra_args(false)
      ->option_text("LINE LINE");
  command.add_flag("--all-phases", explain.all_phases, "Also show the phases in which nothing ran");
  command.add_flag("--all-steps", explain.all_steps, "Also show the steps inside packages and built-ins");
  command.add_option("--max-steps", explain.most_steps, "Cut the trace after this many steps (100000)")
      ->check(above_zero())
      ->type_name("N");
  as_size(command.add_option("--max-trace", explain.most_bytes, "Cut the trace when it takes this much memory"),
          explain.most_bytes)
      ->check(CLI::Range(std::size_t{1} << 20U, SIZE_MAX).description(""));
  command.add_flag("--json", options.json, "Print the trace as JSON");
  command.add_option("--html", options.html, "Write a viewer that steps through the trace")->type_name("PATH");
  command.add_option("--trace-out", explain.trace_out, "Write a trace for Perfetto")->type_name("PATH");
}

void add_play_flags(CLI::App& command, Options& options) {
  add_source_flags(command, options);
  add_host_flags(command, options);
  add_limit_flags(command, options.limits);
  command.add_option("--port", options.play.port, "Listen on this port, and not on any free one")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  command.add_flag_callback("--no-open", [&options] { options.play.open = false; }, "Only print the address");
  command.add_option("--lessons", options.play.lessons, "Offer these lessons in place of the built-in ones")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  // In no group, so that the help leaves it out: see app/analysis/confined/worker.hpp.
  command.add_option("--worker", options.play.worker)->group("");
}

void add_learn_flags(CLI::App& command, Options& options) {
  command.add_option("LESSON", options.files, "A number, a name, a file or a folder. The default is the whole course")
      ->type_name("");
  command.add_flag("--list", options.list, "List the lessons");
  command.add_option("--html", options.html, "Write the lessons as a quiz that works offline")->type_name("PATH");
  command.add_flag("--json", options.json, "Print the lessons and their orders as JSON");
  add_limit_flags(command, options.limits);
}

struct Command {
  const char* name;
  const char* summary;
  void (*add_flags)(CLI::App&, Options&);
  int (*execute)(const Options&);
};

constexpr auto commands = std::to_array<Command>({
    {"run", "Run a script as node would (the default command)", add_run_flags, run_command},
    {"races", "List every order that a script can run in, each with a schedule", add_races_flags, races_command},
    {"hunt", "Find a flaky test's race on your own Node and test runner", add_hunt_flags, hunt_command},
    {"verify", "Hold the predictions against a real Node or browser on this machine", add_verify_flags, verify_command},
    {"compare", "Set hosts side by side, with the rule behind each difference", add_compare_flags, compare_command},
    {"explain", "Show each callback: its phase, who queued it and why it ran now", add_explain_flags, explain_command},
    {"rules", "List the ordering rules that explain and compare name", [](CLI::App&, Options&) {}, rules_command},
    {"play", "Edit a script in your browser, and step through it", add_play_flags, play_command},
    {"learn", "Predict what short scripts print, then see why", add_learn_flags, learn_command},
});

const Command* find_command(std::string_view name) {
  const auto* found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : found;
}

std::vector<std::string> flags_that_change_the_run(const CLI::App& command) {
  std::vector<std::string> words;
  for (const CLI::Option* option : command.get_options()) {
    if (!std::ranges::contains(std::array{run_group, page_group, limits_group}, option->get_group())) continue;
    for (const std::string& value : option->results()) {
      words.push_back(option->get_name());
      if (option->get_expected_max() > 0) words.push_back(value);
    }
  }
  return words;
}

}  // namespace

Options parse_command_line(int argc, char** argv) {
  Options options;
  std::vector<std::string> words(argv + 1, argv + argc);
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    options.script_arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  if (words.empty()) words.emplace_back("--help");
  const bool general = std::ranges::contains(std::array{"--help", "-h", "--version"}, words.front());
  if (!general && find_command(words.front()) == nullptr) words.insert(words.begin(), "run");

  CLI::App app("Tells you every order your JavaScript can run in, says why, and replays any of them.", "phaseloop");
  app.set_version_flag("--version", "phaseloop " PHASELOOP_VERSION);
  app.footer("Try: phaseloop races -e 'setTimeout(() => console.log(1)); setImmediate(() => console.log(2))'");
  const Command* chosen = find_command(words.front());
  for (const Command& command : commands) {
    // Only the chosen command's flags are built, since start-up is counted in microseconds.
    if (chosen == nullptr) app.add_subcommand(command.name, command.summary);
  }
  CLI::App* parser = chosen == nullptr ? &app : app.add_subcommand(chosen->name, chosen->summary)->footer("");
  if (chosen != nullptr) chosen->add_flags(*parser, options);

  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::Success& success) {
    // The help would list them as if they were values of the flag.
    for (CLI::Option* option : parser->get_options()) {
      for (CLI::Option* excluded : option->get_excludes()) option->remove_excludes(excluded);
    }
    std::ostringstream help;
    app.exit(success, help);
    print(help.str());
    flush_printed();
    std::exit(0);
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + "\nSee: phaseloop " + (chosen ? chosen->name : "run") + " --help");
  }
  if (chosen == nullptr) throw UsageError("name a command or a file\nSee: phaseloop --help");
  options.command = chosen->execute;
  options.run_flags = flags_that_change_the_run(*parser);
  check_report_paths(options);
  return options;
}

}  // namespace phaseloop::app
