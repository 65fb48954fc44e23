#include "bindings/engine/host.hpp"

#include <utility>
#include "bindings/engine/realm.hpp"

namespace phaseloop::js {
namespace {

// Calls and backward jumps between two interrupts, as QuickJS is built.
constexpr std::uint64_t operations_per_interrupt = 10'000;

}  // namespace

Host::Host(const Surroundings& surroundings) : surroundings_(surroundings), clock_(surroundings.driver.clock()) {}

void Host::charge_unless_waived(std::initializer_list<Cost> costs) {
  const std::uint64_t number = waivable_charges_++;
  if (waives_ ? waives_(realm(), number) : request().waived_charges.contains(number)) return;
  for (const Cost cost : costs) clock_.charge(cost);
}

void Host::move_operation_count(std::int64_t ahead) {
  constexpr auto batch = static_cast<std::int64_t>(operations_per_interrupt);
  realm().attempt([&] {
    const Value nothing = realm().global()["Function"]["prototype"];
    for (std::int64_t left = (ahead + batch) % batch; left > 0; --left) nothing.call();
  });
  next_batch_is_free_ = ahead < 0;
}

void Host::print(int descriptor, std::string_view text) {
  // On Node, standard output is a socket.
  charge_unless_waived({Cost::stream_load, Cost::net_load, Cost::log});
  text = monitor().printable_part(text);
  output().write(descriptor, text);
  monitor().printed(descriptor, text);
}

void Host::note_gap(GapKind kind, std::string what, std::string advice, std::string markup_line) {
  std::string line = realm().current_line();
  add_gap(gaps_, {.kind = kind,
                  .what = std::move(what),
                  .advice = std::move(advice),
                  .at = std::move(line.empty() ? markup_line : line),
                  .section = tests_.section(),
                  .between_tests = !tests_.is_in_test()});
}

void Host::begin_test_section() {
  tests_.begin_section(clock_.loop_time().ms);
  if (section_listener_) section_listener_(tests_.section());
  time_taken_ = {};
}

bool Host::on_interrupt() {
  if (monitor().stopped()) return true;
  // Every context's first operation raises an interrupt, before any work is done.
  if (std::exchange(operations_, operations_ + operations_per_interrupt) == 0) return false;
  if (!std::exchange(next_batch_is_free_, false) && !is_free_)
    spend(costs().thousand_operations * static_cast<Nanos>(operations_per_interrupt / 1000));

  if (std::exchange(step_at_last_interrupt_, monitor().steps()) != monitor().steps()) {
    operations_before_step_ = operations_;
  }
  const std::uint64_t in_this_step = operations_ - operations_before_step_;
  const Limits& limits = request().limits;
  if (in_this_step >= limits.operations_in_a_row) monitor().stop(Stop::synchronous_loop);
  if (!monitor().stopped() && time_taken_.exceeds(limits.seconds)) {
    out_of_time_ = true;
    const bool one_step_took_most = monitor().steps() <= 1 || in_this_step > operations_ / 2;
    monitor().stop(one_step_took_most ? Stop::synchronous_loop : monitor().likely_runaway());
  }
  return monitor().stopped();
}

}  // namespace phaseloop::js
