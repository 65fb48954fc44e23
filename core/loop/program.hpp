#pragma once

#include <cstdint>
#include <functional>

#include "core/loop/function.hpp"
#include "core/trace/sink.hpp"

namespace phaseloop {

// How a callback ended. After `threw`, the program holds the error until it is told to report it.
enum class Completion : std::uint8_t { returned, threw };

// The program's own code. It reports failure as a Completion, and never throws.
using Callback = Function<Completion()>;
// The loop's or a driver's own code. It never throws either.
using Action = Function<void()>;

// What a loop needs of the language whose callbacks it runs: its two short queues and its errors.
class Program {
 public:
  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  virtual ~Program() = default;

  // The id of the oldest tick, or `no_work_id` if none waits.
  [[nodiscard]] virtual WorkId next_tick() const { return no_work_id; }
  virtual Completion run_tick() { return Completion::returned; }

  [[nodiscard]] virtual bool has_jobs() const = 0;
  virtual Completion run_job() = 0;

  struct Reported {
    Completion completion = Completion::returned;
    bool restarts_drain = false;
  };
  [[nodiscard]] virtual bool has_rejections() const { return false; }
  virtual Reported report_rejections() { return {}; }

  // Reports the error of the callback that has just thrown, and stops the run if that is fatal.
  virtual void report_uncaught() = 0;
};

}  // namespace phaseloop
