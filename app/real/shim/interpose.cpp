// The C library functions that the shim stands in for. PHASELOOP_SEED or PHASELOOP_PLAN picks the pilot.
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <span>
#include <utility>

#include "app/real/shim/pilot.hpp"
#include "app/real/shim/pool_gate.hpp"
#include "app/real/shim/symbols.hpp"

namespace phaseloop::shim {
namespace {

constexpr Nanoseconds second = 1000 * millisecond;

Nanoseconds real_time(clockid_t clock) {
  timespec time{};
  syscall(SYS_clock_gettime, clock, &time);
  return (time.tv_sec * second) + time.tv_nsec;
}

// Set on the main thread alone: other threads keep the real clock.
constinit thread_local Pilot* pilot = nullptr;
constinit Code update_time_code;
constinit Nanoseconds now = 0;
constinit Nanoseconds epoch_offset = 0;
constinit int reads_outside_loop = 0;
constinit bool just_polled = false;
constinit bool turn_has_polled = false;

// libuv's pool is private to it. It gives itself away as it starts: it asks for its size, makes its queue's mutex,
// starts its threads and then takes the first request.
enum class PoolStart : char { not_yet, sized, starting_threads, done };
constinit PoolStart pool_start = PoolStart::not_yet;
constinit std::atomic<pthread_mutex_t*> pool_queue = nullptr;

[[gnu::constructor]] void start() {
  update_time_code = Code::of("uv_update_time");
  // A version manager's launcher comes first, and must pass the shim on to Node.
  if (update_time_code.size == 0) return;
  now = real_time(CLOCK_MONOTONIC) / millisecond * millisecond;
  epoch_offset = (real_time(CLOCK_REALTIME) / millisecond * millisecond) - now;
  if (const char* plan = getenv("PHASELOOP_PLAN")) {
    pilot = &plan_pilot(plan);
  } else if (const char* seed = getenv("PHASELOOP_SEED")) {
    pilot = &random_pilot(static_cast<unsigned>(strtoul(seed, nullptr, 10)));
  }
  for (const char* name : {"LD_PRELOAD", "PHASELOOP_PLAN", "PHASELOOP_SEED"}) unsetenv(name);
}

Reader current_reader() {
  if (std::exchange(just_polled, false)) return Reader::wake;
  if (update_time_code.is_calling()) return Reader::node;
  turn_has_polled = false;
  return Reader::timers_phase;
}

Nanoseconds read_loop_clock() {
  reads_outside_loop = 0;
  return now = pilot->read_clock(current_reader(), now);
}

// Date, performance and V8's own bookkeeping take next to no time, until they are clearly a busy-wait.
Nanoseconds read_other_clock() {
  constexpr int busy_wait = 2000;
  reads_outside_loop = std::min(reads_outside_loop + 1, busy_wait);
  return now += reads_outside_loop == busy_wait ? microsecond : 10;
}

int steered_poll(int timeout, auto poll) {
  if (!std::exchange(turn_has_polled, true)) pilot->before_poll();
  int ready = poll(0);
  if (ready == 0 && timeout != 0) {
    const Nanoseconds deadline = now + (timeout * millisecond);
    const auto held = pool_gate::held();
    if (!held.empty() && (timeout < 0 || !pilot->holds_pool_until(deadline, now))) {
      pool_gate::complete(held.front());
      ready = poll(timeout);
    } else {
      const Nanoseconds began = real_time(CLOCK_MONOTONIC);
      ready = poll(timeout);
      const Nanoseconds waited = (real_time(CLOCK_MONOTONIC) - began) / millisecond * millisecond;
      now = timeout < 0 ? now + waited : std::min(ready == 0 ? deadline : now + waited, deadline);
    }
  }
  just_polled = true;
  return ready;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// libuv takes loop time from the coarse clock if that resolves a millisecond, and nothing else in Node reads it.
int clock_getres(clockid_t clock, timespec* resolution) noexcept {
  return static_cast<int>(
      syscall(SYS_clock_getres, clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock, resolution));
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const bool loop_clock = clock == CLOCK_MONOTONIC_COARSE;
  if (pilot == nullptr || !(loop_clock || clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME)) {
    return static_cast<int>(syscall(SYS_clock_gettime, loop_clock ? CLOCK_MONOTONIC : clock, time));
  }
  const Nanoseconds shown =
      loop_clock ? read_loop_clock() : read_other_clock() + (clock == CLOCK_REALTIME ? epoch_offset : 0);
  *time = {.tv_sec = shown / second, .tv_nsec = shown % second};
  return 0;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  timespec exact{};
  clock_gettime(CLOCK_REALTIME, &exact);
  *time = {.tv_sec = exact.tv_sec, .tv_usec = exact.tv_nsec / microsecond};
  return 0;
}

int epoll_pwait(int poller, epoll_event* events, int capacity, int timeout, const sigset_t* mask) {
  const auto poll = [&](int wait) {
    return original<epoll_pwait>("epoll_pwait")(poller, events, capacity, wait, mask);
  };
  return pilot == nullptr ? poll(timeout) : steered_poll(timeout, poll);
}

int epoll_wait(int poller, epoll_event* events, int capacity, int timeout) {
  return epoll_pwait(poller, events, capacity, timeout, nullptr);
}

char* getenv(const char* name) noexcept {
  if (pilot != nullptr && pool_start == PoolStart::not_yet && strcmp(name, "UV_THREADPOOL_SIZE") == 0) {
    pool_start = PoolStart::sized;
  }
  return original<getenv>("getenv")(name);
}

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) noexcept {
  if (pilot != nullptr && pool_start == PoolStart::sized) {
    pool_start = PoolStart::starting_threads;
    pool_queue = mutex;
  }
  return original<pthread_mutex_init>("pthread_mutex_init")(mutex, attributes);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*), void* argument) noexcept {
  if (pilot != nullptr && pool_start == PoolStart::starting_threads) pool_gate::note_thread_started();
  return original<pthread_create>("pthread_create")(thread, attributes, run, argument);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  if (mutex == pool_queue && pilot == nullptr) pool_gate::note_thread_is_back();
  return original<pthread_mutex_lock>("pthread_mutex_lock")(mutex);
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  auto* const unlock = original<pthread_mutex_unlock>("pthread_mutex_unlock");
  // The pool holds no lock as it asks for its size; a script that reads process.env does.
  if (pilot != nullptr && pool_start == PoolStart::sized) pool_start = PoolStart::not_yet;
  if (mutex != pool_queue) return unlock(mutex);
  if (pilot == nullptr) pool_gate::note_request_taken();
  const int status = unlock(mutex);
  if (pilot == nullptr) {
    pool_gate::wait_for_release();
  } else {
    pool_start = PoolStart::done;
    pool_gate::note_submission();
    pilot->after_submission();
  }
  return status;
}

// Node joins the pool's threads as it exits.
int pthread_join(pthread_t thread, void** result) {
  if (pool_queue != nullptr) pool_gate::open();
  return original<pthread_join>("pthread_join")(thread, result);
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace phaseloop::shim
