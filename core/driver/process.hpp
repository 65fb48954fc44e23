#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/driver/result.hpp"
#include "core/loop/program.hpp"
#include "core/loop/time.hpp"

namespace phaseloop {

// Standard input that was read beforehand, so that every run of a search can have it.
struct SavedInput {
  // Null if there is none.
  std::shared_ptr<const std::string> bytes;
  bool is_file = false;
};

// The process that a run takes itself to be: its ids, its signals, its standard input and its random bytes.
class Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  virtual ~Process() = default;

  [[nodiscard]] virtual int id() const = 0;
  [[nodiscard]] virtual int parent_id() const = 0;

  struct Usage {
    std::size_t resident_bytes = 0;
    std::size_t heap_bytes = 0;
    Nanos user_time = 0;
    Nanos system_time = 0;
  };
  virtual Usage usage(const std::function<std::size_t()>& measure_heap) = 0;

  virtual Status fill_randomly(std::span<char> bytes) = 0;
  // Does slow work whose result depends on `inputs` alone. It may be called on the pool.
  virtual Result<std::string> compute(const std::vector<std::string>& inputs,
                                      const std::function<Result<std::string>()>& work) = 0;

  enum class Input : std::uint8_t { none, file, stream };
  [[nodiscard]] virtual Input input() const = 0;
  // For a stream: gives `reader` the next bytes in a poll phase, which are none at its end. An empty reader stops the
  // wait.
  using InputReader = Function<void(std::string_view)>;
  virtual void await_input(InputReader /*reader*/) {}

  // Runs `arrived` in a poll phase, and does not keep the loop alive. An empty one restores the signal's usual action.
  virtual void watch_signal(int number, Action arrived) = 0;
  enum class Delivery : std::uint8_t {
    sent,
    unheard,      // it is for this process, whose caller must now take the signal's usual action
    out_of_reach  // it is for a process that the run may not touch
  };
  virtual Result<Delivery> send_signal(int process, int number) = 0;
};

}  // namespace phaseloop
