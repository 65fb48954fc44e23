#pragma once

#include <uv.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <optional>
#include "core/driver/socket.hpp"
#include "core/loop/time.hpp"

namespace phaseloop {

struct ChildCommand {
  // What one of the child's descriptors may be, apart from the number of one of ours.
  static constexpr int ignored = -1;
  static constexpr int piped = -2;

  std::string file;
  std::vector<std::string> arguments;  // With the program's own name first.
  std::vector<std::string> environment;
  std::string directory;
  std::vector<int> descriptors;
  bool detached = false;
};

struct ChildExit {
  std::int64_t code = 0;
  int signal = 0;
};

using ExitCallback = Function<void(ChildExit)>;

// A running child process. Its exit callback may destroy it.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  virtual ~Child() = default;

  [[nodiscard]] virtual int id() const = 0;
  virtual Status kill(int signal) = 0;
  virtual void set_referenced(bool referenced) = 0;
};

struct Spawned {
  std::unique_ptr<Child> child;
  // One for each of the command's descriptors; null unless that is piped.
  std::vector<std::unique_ptr<StreamSocket>> pipes;
};

// A child process off the loop, which gets on only inside `wait`. What it writes to its pipes is collected. Destroying
// it kills a child that is still running.
class CapturedChild {
 public:
  CapturedChild() = default;
  CapturedChild(const CapturedChild&) = delete;
  CapturedChild& operator=(const CapturedChild&) = delete;
  virtual ~CapturedChild() = default;

  [[nodiscard]] virtual Child& process() const = 0;
  virtual void send_input(std::string bytes) = 0;
  virtual void end_input() = 0;
  // Waits until the child has exited and closed its pipes. Gives UV_ETIMEDOUT once `timeout` has passed, and UV_ENOBUFS
  // once more than `max_bytes` have been collected.
  virtual Status wait(std::optional<Millis> timeout, std::size_t max_bytes) = 0;
  // Stops collecting, so that `wait` waits for the exit alone.
  virtual void close_pipes() = 0;
  virtual std::string take_output(std::size_t descriptor) = 0;
  [[nodiscard]] virtual const std::optional<ChildExit>& exit() const = 0;
};

using ChildStarter = Result<std::unique_ptr<CapturedChild>> (*)(const ChildCommand& command);

// A child that the program waits for, as with spawnSync.
struct AwaitedCommand {
  ChildCommand command;
  std::string input;
  // Past either of these two limits it gets the signal.
  std::optional<Millis> timeout;
  std::size_t max_bytes = 0;
  int kill_signal = 0;
};

struct FinishedChild {
  int id = 0;
  ChildExit exit;
  // By descriptor.
  std::vector<std::string> output;
  // What `CapturedChild::wait` gave.
  Status error = 0;
};

Result<FinishedChild> run_child_to_end(ChildStarter start, const AwaitedCommand& awaited);

}  // namespace phaseloop
