#include "core/search/runners/watchdog.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "core/loop/uncounted_work.hpp"

namespace phaseloop::watchdog {
namespace {

constexpr double longest_tick_seconds = 0.25;
// A process that gets less than this share of a tick has run nothing but the tick's handler.
constexpr double blocked_share = 0.002;

struct Watch {
  double patience = 0;
  double tick = 0;
  double counted_at_start = 0;
  double used_at_last_tick = 0;
  double blocked = 0;
  void (*last_words)(int) = nullptr;
  int socket = -1;
};

Watch& watch() {
  static Watch only;
  return only;
}

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }
double counted_seconds() { return static_cast<double>(UncountedWork::counted_clock()) / CLOCKS_PER_SEC; }

// The ticks that a suspended process misses arrive as one.
void on_tick(int /*signal*/) {
  Watch& state = watch();
  const double used = processor_seconds();
  const bool has_run = used - std::exchange(state.used_at_last_tick, used) > state.tick * blocked_share;
  state.blocked = has_run ? 0 : state.blocked + state.tick;
  if (std::max(counted_seconds() - state.counted_at_start, state.blocked) < state.patience) return;
  state.last_words(state.socket);
  std::_Exit(1);
}

void tick_every(double seconds) {
  const timeval period{.tv_sec = 0, .tv_usec = static_cast<suseconds_t>(seconds * 1e6)};
  const itimerval timer{.it_interval = period, .it_value = period};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

void start(std::chrono::duration<double> patience, void (*last_words)(int), int socket) {
  if (watch().last_words == nullptr) {
    struct sigaction action{};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGALRM, &action, nullptr);
  }
  watch() = {.patience = patience.count(),
             .tick = std::clamp(patience.count(), 0.01, longest_tick_seconds),
             .counted_at_start = counted_seconds(),
             .used_at_last_tick = processor_seconds(),
             .last_words = last_words,
             .socket = socket};
  tick_every(watch().tick);
}

void stop() { tick_every(0); }

}  // namespace phaseloop::watchdog
