#pragma once

#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::app {

// Why a real program cannot be run or judged, in words for the user.
class RealRunError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// A signal asked this program to end. Unwinding first removes its temporary files.
struct Interrupted {
  int signal = 0;
};

inline constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};
inline constexpr std::size_t max_process_output = std::size_t{64} << 20;
// How long a program in the foreground gets to tidy up, and one that has exited to close its pipes.
inline constexpr std::uint64_t parting_milliseconds = 500;

struct Invocation {
  std::vector<std::string> environment;  // NAME=value, on top of our own
  std::vector<std::string> arguments;    // the program first, looked up on PATH
  // Whether it shares our terminal and streams, so that nothing is collected.
  bool in_foreground = false;

  // The same, to paste into a shell.
  std::string command_line() const;
};

struct ProcessResult {
  enum class End { exited, crashed, timed_out, flooded, dismissed };

  End end = End::exited;
  int code = 0;  // the exit code or, after a crash, the signal
  std::string out;
  std::string err;
};

// What a program's latest output means. Some progress starts its time limit afresh.
enum class Progress { none, some, done };
using OutputWatcher = std::function<Progress(const ProcessResult& so_far)>;

// Runs a program until it exits, exceeds `limit`, prints more than can be kept, or is done in the eyes of `watcher`.
// Unless it is in the foreground, its process group ends with it.
// Throws RealRunError if it cannot start, and Interrupted.
ProcessResult run_process(const Invocation& invocation, std::chrono::milliseconds limit,
                          const OutputWatcher& watcher = {});

// For a command that runs real programs. It turns a RealRunError into a usage error, and ends this process by the
// signal that interrupted it.
int as_command(const std::function<int()>& work);

// The end of a program's output, as indented lines to put after a message.
std::string last_lines(const std::string& text);

}  // namespace phaseloop::app
