#include "app/cli/interruption.hpp"

namespace phaseloop::app {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

}  // namespace

Interruption::Interruption() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { was_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, &outer_);
}

Interruption::~Interruption() { sigaction(SIGINT, &outer_, nullptr); }

bool Interruption::happened() { return was_interrupted != 0; }

}  // namespace phaseloop::app
