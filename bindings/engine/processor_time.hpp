#pragma once

#include <chrono>
#include <ctime>

#include "core/loop/uncounted_work.hpp"

namespace phaseloop::js {

// The processor time that one run has taken. Time in which the machine was busy with other things does not count.
class ProcessorTime {
 public:
  // Processor time takes a system call to read, and cannot be ahead of the wall clock.
  [[nodiscard]] bool exceeds(double seconds) const {
    return std::chrono::steady_clock::now() - began_ >= std::chrono::duration<double>(seconds) &&
           static_cast<double>(UncountedWork::counted_clock() - used_before_) / CLOCKS_PER_SEC >= seconds;
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::clock_t used_before_ = UncountedWork::counted_clock();
};

}  // namespace phaseloop::js
