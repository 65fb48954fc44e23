#include "app/real/shim/pool_gate.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>

namespace phaseloop::shim::pool_gate {
namespace {

constexpr int max_threads = 1024;  // libuv's own limit
constexpr int nap_microseconds = 50;
constexpr int patience_in_naps = 10'000;

enum class State : char { idle, held, working };

struct Thread {
  std::atomic<State> state;
  std::atomic<int> request;
};

constinit std::array<Thread, max_threads> threads{};
constinit std::atomic<int> threads_started = 0;
constinit std::atomic<int> threads_seen = 0;
constinit std::atomic<int> requests_taken = 0;
constinit std::atomic<bool> is_open = false;
constinit int requests_submitted = 0;
constinit thread_local Thread* this_thread = nullptr;

std::span<Thread> pool() { return std::span(threads).first(static_cast<std::size_t>(threads_started.load())); }

// The gate sits inside the interposed mutex functions, so it cannot wait on a mutex itself.
// A request that outlasts the wait may depend on the loop, as a read from a pipe does, so the gate gives up.
void wait_until(auto condition) {
  for (int naps = 0; !is_open && !condition(); ++naps) {
    if (naps == patience_in_naps) open();
    usleep(nap_microseconds);
  }
}

bool has_settled() {
  return requests_taken >= requests_submitted ||
         std::ranges::none_of(pool(), [](const Thread& thread) { return thread.state == State::idle; });
}

}  // namespace

void note_thread_started() { ++threads_started; }

void note_submission() {
  ++requests_submitted;
  wait_until(has_settled);
}

std::span<const int> held() {
  static constinit std::array<int, max_threads> requests{};
  std::size_t count = 0;
  for (const Thread& thread : pool()) {
    if (!is_open && thread.state == State::held) requests[count++] = thread.request;
  }
  const auto found = std::span(requests).first(count);
  // With a comparison of its own, since libc++ keeps the plain sort in its shared library.
  std::ranges::sort(found, [](int first, int second) { return first < second; });
  return found;
}

void complete(int request) {
  for (Thread& thread : pool()) {
    if (thread.state != State::held || thread.request != request) continue;
    thread.state = State::working;
    wait_until([&] { return thread.state != State::working && has_settled(); });
    return;
  }
}

void note_request_taken() {
  if (this_thread == nullptr) this_thread = &threads[static_cast<std::size_t>(threads_seen++)];
  this_thread->request = requests_taken.load();
  this_thread->state = State::held;
  ++requests_taken;
}

void wait_for_release() {
  while (!is_open && this_thread->state == State::held) usleep(nap_microseconds);
}

void note_thread_is_back() {
  if (this_thread != nullptr) this_thread->state = State::idle;
}

void open() { is_open = true; }

}  // namespace phaseloop::shim::pool_gate
