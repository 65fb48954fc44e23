// The shim that `hunt` preloads into every process of a command. With PHASELOOP_CLOCK=steady, the clock by which Node's
// timers run counts waiting, but neither brief work nor the time that other programs take. So a run is that of a fast,
// idle machine, and repeats. Date and performance keep the real time, and no timer fires early by them.
#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

#include "app/real/shim/pilot.hpp"
#include "app/real/shim/symbols.hpp"

namespace phaseloop::shim {
namespace {

// No machine is so fast that more work than this takes no time.
constexpr Nanoseconds longest_free_work = 30 * millisecond;
// Each new timer gets that much afresh, up to this much between two sleeps, so that a busy loop starves no timer.
constexpr Nanoseconds most_free_work = 500 * millisecond;
// In milliseconds. Quick I/O gets this long to come before a timer that is really overdue.
constexpr int shortest_wait = 10;

constinit bool is_steady = false;
constinit Code timer_start_code;

int read_real_clock(clockid_t clock, timespec* time) { return original<clock_gettime>("clock_gettime")(clock, time); }

Nanoseconds time_on(clockid_t clock) {
  timespec time{};
  read_real_clock(clock, &time);
  return nanoseconds_of(time);
}

// For how long this thread has been ready to run while others had the processors. 0 if the kernel does not say.
Nanoseconds time_in_run_queue() {
  const int error = errno;
  std::array<char, 80> text{};
  if (const int file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC); file >= 0) {
    if (read(file, text.data(), text.size() - 1) < 0) text.front() = 0;
    close(file);
  }
  errno = error;
  const char* second_field = strchr(text.data(), ' ');
  return second_field == nullptr ? 0 : strtoll(second_field, nullptr, 10);
}

struct Usage {
  [[nodiscard]] Usage updated() const {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    const long all_switches = usage.ru_nvcsw + usage.ru_nivcsw;
    return {.real = time_on(CLOCK_MONOTONIC),
            .busy = time_on(CLOCK_THREAD_CPUTIME_ID),
            .queued = all_switches == switches ? queued : time_in_run_queue(),
            .sleeps = usage.ru_nvcsw,
            .switches = all_switches};
  }

  [[nodiscard]] Nanoseconds asleep_since(const Usage& before) const {
    if (sleeps == before.sleeps) return 0;
    const Nanoseconds awake = (busy - before.busy) + std::max<Nanoseconds>(queued - before.queued, 0);
    return std::max<Nanoseconds>(real - before.real - awake, 0);
  }

  Nanoseconds real = 0;
  Nanoseconds busy = 0;
  Nanoseconds queued = 0;
  long sleeps = 0;
  long switches = 0;
};

class SteadyClock {
 public:
  Nanoseconds read(bool starts_timer) {
    catch_up();
    if (starts_timer && forgiven_ < most_free_work) {
      forgiven_ += std::exchange(unshown_, 0);
    } else if (starts_timer) {
      unshown_ = show(unshown_);
    }
    if (starts_timer) lag_at_last_timer_ = last_.real - shown_;
    return shown_;
  }

  int poll(int timeout, auto wait) {
    catch_up();
    is_busy_waiting_ = false;
    const int ready = wait(shortened(timeout));
    const int error = errno;
    const Usage before = std::exchange(last_, last_.updated());
    Nanoseconds waited = last_.asleep_since(before);
    if (timeout >= 0) waited = ready == 0 ? timeout * millisecond : std::min(waited, timeout * millisecond);
    unshown_ += show(waited);
    if (waited >= millisecond) forgiven_ = 0;
    if (ready == 0 && timeout > 0) unshown_ = 0;
    errno = error;
    return ready;
  }

  void note_busy_wait() { is_busy_waiting_ = true; }

 private:
  // Time that this clock has left out is not waited for again, or timers would be that late by Date.
  [[nodiscard]] int shortened(int timeout) const {
    const Nanoseconds left_out = (last_.real - shown_ - lag_at_last_timer_) / millisecond;
    if (timeout <= shortest_wait || left_out <= 0) return timeout;
    return static_cast<int>(std::max<Nanoseconds>(timeout - left_out, shortest_wait));
  }

  // The clock stays on whole milliseconds. Returns the rest.
  Nanoseconds show(Nanoseconds span) {
    shown_ += span / millisecond * millisecond;
    return span % millisecond;
  }

  void catch_up() {
    const Usage before = std::exchange(last_, last_.updated());
    if (before.real == 0) {
      show(last_.real);
      return;
    }
    const Nanoseconds real = last_.real - before.real;
    const Nanoseconds busy = last_.busy - before.busy;
    if (is_busy_waiting_) {
      unshown_ = show(unshown_ + real);
      return;
    }
    // It blocked outside the loop: in a stall, in Atomics.wait or under a debugger.
    show(last_.asleep_since(before));
    unshown_ += busy;
    if (unshown_ >= longest_free_work) unshown_ = show(unshown_);
  }

  Usage last_;
  Nanoseconds shown_ = 0;
  Nanoseconds unshown_ = 0;
  Nanoseconds forgiven_ = 0;
  // How far the clock was behind the real one when a timer was last set.
  Nanoseconds lag_at_last_timer_ = 0;
  bool is_busy_waiting_ = false;
};

constinit thread_local SteadyClock steady_clock;

// A script such as `NODE_OPTIONS=--experimental-vm-modules jest` would drop the preload.
void restore_preload() {
  const char* preload = getenv("PHASELOOP_PRELOAD");
  const char* own = getenv("NODE_OPTIONS");
  char* both = nullptr;
  if (preload == nullptr || (own != nullptr && strstr(own, preload) != nullptr)) return;
  if (asprintf(&both, "%s %s", preload, own == nullptr ? "" : own) < 0) return;
  setenv("NODE_OPTIONS", both, 1);
  free(both);
}

[[gnu::constructor]] void start_in_node() {
  if (dlsym(RTLD_DEFAULT, "node_module_register") == nullptr) return;
  restore_preload();
  timer_start_code = Code::of("uv_update_time");
  const char* clock = getenv("PHASELOOP_CLOCK");
  is_steady = timer_start_code.size != 0 && clock != nullptr && strcmp(clock, "steady") == 0;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// libuv takes loop time from the coarse clock if that resolves a millisecond, and nothing else in Node reads it.
int clock_getres(clockid_t clock, timespec* resolution) noexcept {
  return original<clock_getres>("clock_getres")(is_steady && clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock,
                                                resolution);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (!is_steady || clock != CLOCK_MONOTONIC_COARSE) return read_real_clock(clock, time);
  const Nanoseconds shown = steady_clock.read(timer_start_code.is_calling());
  *time = as_timespec(shown);
  return 0;
}

int epoll_pwait(int poller, epoll_event* events, int capacity, int timeout, const sigset_t* mask) {
  const auto wait = [&](int limit) {
    return original<epoll_pwait>("epoll_pwait")(poller, events, capacity, limit, mask);
  };
  return is_steady ? steady_clock.poll(timeout, wait) : wait(timeout);
}

int epoll_wait(int poller, epoll_event* events, int capacity, int timeout) {
  return epoll_pwait(poller, events, capacity, timeout, nullptr);
}

// How the preload says that the script is watching a clock.
int access(const char* path, int mode) noexcept {
  if (is_steady && strcmp(path, "/phaseloop/busy-wait") == 0) steady_clock.note_busy_wait();
  return original<access>("access")(path, mode);
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace phaseloop::shim
