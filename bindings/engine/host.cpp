#include "bindings/engine/host.hpp"

#include <utility>
#include "bindings/engine/realm.hpp"

namespace phaseloop::js {
namespace {

// Calls and backward jumps between two interrupts, as QuickJS is built.
constexpr std::uint64_t operations_per_interrupt = 10'000;

}  // namespace

Host::Host(const Surroundings& surroundings) : surroundings_(surroundings), clock_(surroundings.driver.clock()) {}

void Host::print(int descriptor, std::string_view text) {
  // On Node, standard output is a socket.
  for (const Cost cost : {Cost::stream_load, Cost::net_load, Cost::log}) clock_.charge(cost);
  output().write(descriptor, text);
  monitor().printed(descriptor, text);
}

void Host::note_gap(GapKind kind, std::string what, std::string advice) {
  add_gap(gaps_, {.kind = kind,
                  .what = std::move(what),
                  .advice = std::move(advice),
                  .at = realm().current_line(),
                  .section = section_});
}

void Host::begin_test_section() {
  ++section_;
  section_began_ = clock_.loop_time().ms;
  if (section_listener_) section_listener_(section_);
  began_ = std::chrono::steady_clock::now();
}

void Host::record_test(TestResult result) {
  result.section = section_;
  result.took = clock_.loop_time().ms - section_began_;
  tests_.push_back(std::move(result));
}

bool Host::on_interrupt() {
  if (monitor().stopped()) return true;
  // Every context's first operation raises an interrupt, before any work is done.
  if (std::exchange(operations_, operations_ + operations_per_interrupt) == 0) return false;
  spend(costs().thousand_operations * static_cast<Nanos>(operations_per_interrupt / 1000));

  if (std::exchange(step_at_last_interrupt_, monitor().steps()) != monitor().steps()) {
    operations_before_step_ = operations_;
  }
  const std::uint64_t in_this_step = operations_ - operations_before_step_;
  const Limits& limits = request().limits;
  if (in_this_step >= limits.operations_in_a_row) monitor().stop(Stop::synchronous_loop);
  if (std::chrono::steady_clock::now() - began_ >= std::chrono::duration<double>(limits.seconds)) {
    monitor().stop(in_this_step > operations_ / 2 ? Stop::synchronous_loop : monitor().likely_runaway());
  }
  return monitor().stopped();
}

}  // namespace phaseloop::js
