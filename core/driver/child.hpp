#pragma once

#include <uv.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/driver/socket.hpp"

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

using ExitCallback = std::move_only_function<void(ChildExit)>;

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

Result<Spawned> spawn_real_child(uv_loop_t* loop, const ChildCommand& command, SocketRules rules, ExitCallback exited);

}  // namespace phaseloop
