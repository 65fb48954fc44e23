#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/cli/verify_options.hpp"
#include "bindings/request.hpp"
#include "core/search/search.hpp"
#include "core/trace/recording.hpp"

namespace phaseloop::app {

// Wrong usage, or a file that cannot be read or written. Its message goes to standard error.
struct UsageError : std::runtime_error {
  static constexpr int exit_code = 2;
  using std::runtime_error::runtime_error;
};

struct ExplainOptions {
  // Show the phases and turns in which nothing ran.
  bool all_phases = false;
  // Show the steps inside packages and built-ins one by one.
  bool all_steps = false;
  std::optional<std::size_t> most_steps;
  std::size_t most_bytes = trace::Bounds().bytes;
  // Two printed lines, or none.
  std::vector<std::string> why;
  std::optional<std::string> trace_out;
};

// The command line, parsed. Each command reads the part that it has flags for.
struct Options {
  int (*command)(const Options&) = nullptr;

  std::vector<std::string> files;
  std::optional<std::string> code;
  js::InputType input_type = js::InputType::detect;
  std::vector<std::string> script_arguments;
  std::vector<std::string> preloads;

  std::vector<std::string> hosts;
  // "real", "virtual", or empty if not given.
  std::string clock;
  std::optional<std::string> schedule;
  bool allow_effects = false;
  bool verbose = false;
  js::Limits limits;
  browser::PageOptions page;
  bool standard = false;
  // A flag given that only a browser has a use for.
  std::string page_flag;

  SearchBounds bounds;
  std::optional<std::string> expect;
  // For test files: the longest single delay to try, which tests to search, and where to write JUnit XML.
  // Scripts and tests have different defaults.
  std::optional<Millis> stretch;
  std::optional<std::string> grep;
  std::optional<std::string> junit;
  bool check = false;
  bool json = false;
  bool markdown = false;
  bool all = false;
  std::optional<std::string> html;
  ExplainOptions explain;

  VerifyOptions verify;

  struct Play {
    int port = 0;
    bool open = true;
    std::vector<std::string> lessons;
    std::string worker;
    // In a worker: all that the script can read.
    std::optional<std::string> confined_to;
  } play;
  bool list = false;

  // The flags given that change what a run does, as words that a replay command must repeat.
  std::vector<std::string> run_flags;
};

// Exits by itself after --help and --version. Throws UsageError.
Options parse_command_line(int argc, char** argv);

}  // namespace phaseloop::app
