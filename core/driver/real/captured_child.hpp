#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/child.hpp"
#include "core/loop/time.hpp"
#include "core/loop/uv_handle.hpp"
#include "core/loop/uv_loop.hpp"

namespace phaseloop {

// A real child on a loop of its own, which runs only inside `wait`. What the child writes to its pipes is collected.
// Destroying it kills a child that is still running.
class CapturedChild {
 public:
  CapturedChild() = default;
  CapturedChild(const CapturedChild&) = delete;
  CapturedChild& operator=(const CapturedChild&) = delete;
  ~CapturedChild();

  Status start(const ChildCommand& command);
  [[nodiscard]] Child& process() const { return *spawned_.child; }
  void send_input(std::string bytes);
  void end_input();

  // Waits until the child has exited and closed its pipes. Gives UV_ETIMEDOUT once `timeout` has passed, and UV_ENOBUFS
  // once more than `max_bytes` have been collected.
  Status wait(std::optional<Millis> timeout, std::size_t max_bytes);
  // Stops collecting, so that `wait` waits for the exit alone.
  void close_pipes();

  std::string take_output(std::size_t descriptor);
  [[nodiscard]] const std::optional<ChildExit>& exit() const { return exit_; }

 private:
  [[nodiscard]] StreamSocket* input() const { return spawned_.pipes.empty() ? nullptr : spawned_.pipes[0].get(); }

  BorrowedLoop loop_;
  Spawned spawned_;
  std::vector<std::string> output_;
  std::size_t bytes_collected_ = 0;
  std::size_t open_outputs_ = 0;
  std::optional<ChildExit> exit_;
};

}  // namespace phaseloop
