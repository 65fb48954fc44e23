// The C library functions that the shim stands in for. PHASELOOP_SEED or PHASELOOP_PLAN picks the pilot.
#include <linux/futex.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <span>
#include <tuple>
#include <utility>

#include "app/real/shim/pilot.hpp"
#include "app/real/shim/pool_gate.hpp"
#include "app/real/shim/symbols.hpp"

namespace phaseloop::shim {
namespace {

Nanoseconds real_time(clockid_t clock) {
  timespec time{};
  syscall(SYS_clock_gettime, clock, &time);
  return nanoseconds_of(time);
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
constinit void* (*pool_routine)(void*) = nullptr;
constinit thread_local bool is_pool_thread = false;

void* run_pool_thread(void* argument) {
  is_pool_thread = true;
  return pool_routine(argument);
}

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

// Atomics.wait sleeps again and again until the steered clock says that its time is up.
void note_sleep(Nanoseconds began, Nanoseconds longest) {
  const Nanoseconds slept = real_time(CLOCK_MONOTONIC) - began;
  now += slept >= longest ? longest : slept / millisecond * millisecond;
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
  *time = as_timespec(shown);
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
  if (pilot != nullptr && pool_start == PoolStart::starting_threads) {
    pool_gate::note_thread_started();
    if (pool_routine == nullptr) pool_routine = run;
    run = run_pool_thread;
  }
  return original<pthread_create>("pthread_create")(thread, attributes, run, argument);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  if (mutex == pool_queue && pilot == nullptr) {
    // The main thread may sleep while a worker waits for its own request, so from then on none is held back.
    is_pool_thread ? pool_gate::note_thread_is_back() : pool_gate::open();
  }
  return original<pthread_mutex_lock>("pthread_mutex_lock")(mutex);
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  auto* const unlock = original<pthread_mutex_unlock>("pthread_mutex_unlock");
  // The pool holds no lock as it asks for its size; a script that reads process.env does.
  if (pilot != nullptr && pool_start == PoolStart::sized) pool_start = PoolStart::not_yet;
  if (mutex != pool_queue || (pilot == nullptr && !is_pool_thread)) return unlock(mutex);
  if (is_pool_thread) pool_gate::note_request_taken();
  const int status = unlock(mutex);
  if (is_pool_thread) {
    pool_gate::wait_for_release();
  } else {
    pool_start = PoolStart::done;
    pool_gate::note_submission();
    pilot->after_submission();
  }
  return status;
}

// V8 sleeps here up to Node 22.
int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* deadline) {
  // A condition does not tell which clock it has, but no machine has been up for thirty years.
  constexpr time_t thirty_years = 946'080'000;
  const bool is_date = deadline->tv_sec > thirty_years;
  if (pilot == nullptr || is_date) {
    return pthread_cond_clockwait(condition, mutex, is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC, deadline);
  }
  const Nanoseconds span = std::max<Nanoseconds>(nanoseconds_of(*deadline) - now, 0);
  const Nanoseconds began = real_time(CLOCK_MONOTONIC);
  const timespec real_deadline = as_timespec(began + span);
  const int status = pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &real_deadline);
  note_sleep(began, span);
  return status;
}

// From Node 24 it sleeps on a futex.
long syscall(long number, ...) noexcept {
  std::array<long, 6> words{};
  va_list given;
  va_start(given, number);
  for (long& word : words) word = va_arg(given, long);
  va_end(given);
  const auto call = [&] { return std::apply(original<syscall>("syscall"), std::tuple_cat(std::tuple(number), words)); };
  const bool sleeps = number == SYS_futex && static_cast<int>(words[1]) == FUTEX_WAIT_PRIVATE && words[3] != 0;
  if (!sleeps || pilot == nullptr) return call();
  const Nanoseconds began = real_time(CLOCK_MONOTONIC);
  const long result = call();
  note_sleep(began, nanoseconds_of(*std::bit_cast<const timespec*>(words[3])));
  return result;
}

// Node joins the pool's threads as it exits, and a worker's as that ends.
int pthread_join(pthread_t thread, void** result) {
  if (pool_queue != nullptr) pool_gate::open();
  return original<pthread_join>("pthread_join")(thread, result);
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace phaseloop::shim
