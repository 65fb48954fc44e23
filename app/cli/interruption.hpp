#pragma once

#include <csignal>

namespace phaseloop::app {

// While one lives, the first Ctrl-C is only noted, so that a search can end and report what it has.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  // Stays true for the rest of the process.
  static bool happened();

 private:
  struct sigaction outer_{};
};

}  // namespace phaseloop::app
