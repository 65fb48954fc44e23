// What a turn of the loop costs with no JavaScript, beside what libuv itself takes.

#include <benchmark/benchmark.h>
#include <uv.h>

#include "core/loop/uv_loop.hpp"
#include "phases/node/simple_run.hpp"

namespace phaseloop::node {
namespace {

void bare_uv_run(benchmark::State& state) {
  const BorrowedLoop loop;
  uv_idle_t idle{.data = &state};
  uv_idle_init(loop.get(), &idle);
  uv_idle_start(&idle, [](uv_idle_t* handle) {
    if (!static_cast<benchmark::State*>(handle->data)->KeepRunning()) {
      uv_close(reinterpret_cast<uv_handle_t*>(handle), nullptr);
    }
  });
  uv_run(loop.get(), UV_RUN_DEFAULT);
}

void chain_immediates(benchmark::State& state, const SimpleRun& run, bool with_tick) {
  if (!state.KeepRunning()) return;
  if (with_tick) run.program.queue_tick(returning([] {}));
  run.loop.set_immediate(returning([&state, &run, with_tick] { chain_immediates(state, run, with_tick); }));
}

void turn(benchmark::State& state) {
  run_on_real_clock([&](const SimpleRun& run) { chain_immediates(state, run, false); });
}

void turn_with_tick(benchmark::State& state) {
  run_on_real_clock([&](const SimpleRun& run) { chain_immediates(state, run, true); });
}

BENCHMARK(bare_uv_run);
BENCHMARK(turn);
BENCHMARK(turn_with_tick);

}  // namespace
}  // namespace phaseloop::node

BENCHMARK_MAIN();
