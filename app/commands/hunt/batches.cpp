#include "app/commands/hunt/batches.hpp"

#include <algorithm>

namespace phaseloop::app::hunt {
namespace {

constexpr int deepest_packing = 8;
constexpr int smallest_budget = 2500;
// Delays in one test add up, and together must not run into a deadline that each keeps clear of.
constexpr int most_delay_in_a_test = 800;
constexpr int most_thin_runs = 5;
constexpr double most_thin_time = 60'000;

bool has_neighbour_in(const TestName& test, const Place& place) {
  return std::ranges::any_of(place.neighbours, [&](const Neighbour& other) { return other.work->site->test == test; });
}

// A delay that waits out its own test's timer puts off the next test, and does not reorder it.
bool are_independent(const Place& first, const Place& second) {
  const auto& [one, other] = std::tie(first.work->site->test, second.work->site->test);
  if (one.empty() || other.empty() || one == other) return false;
  return first.work->thread != second.work->thread || first.is_concurrent || second.is_concurrent ||
         !(has_neighbour_in(one, second) || has_neighbour_in(other, first));
}

// Each hook counts as a test of its own.
bool are_in_one_test(const Place& first, const Place& second) {
  const TestName& test = first.work->site->test;
  return test.empty() ? first.episode == second.episode : test == second.work->site->test;
}

bool is_nearest_neighbour(const Place& place, const Place& of) {
  return !of.neighbours.empty() && of.neighbours.front().work == place.work;
}

bool fits(const Trial& trial, const Batch& batch, std::span<const Place> places, int depth) {
  const Place& place = places[trial.place];
  int overlaps = 0;
  int delay_in_test = 0;
  for (const Trial& other : batch) {
    const Place& taken = places[other.place];
    if (other.place == trial.place || taken.work == place.work) return false;
    if (are_in_one_test(place, taken)) delay_in_test += other.delay;
    if (taken.time > place.time + trial.reach || place.time > taken.time + other.reach) continue;
    if (are_independent(place, taken)) continue;
    if (++overlaps >= depth || is_nearest_neighbour(place, taken) || is_nearest_neighbour(taken, place)) return false;
  }
  return delay_in_test == 0 || delay_in_test + trial.delay <= most_delay_in_a_test * depth;
}

}  // namespace

void Packing::note_run(const Batch& batch, double run_time) {
  int total = 0;
  for (const Trial& trial : batch) total += trial.delay;
  if (total > budget / 2) return;
  thin_time += run_time;
  if (++thin_runs < most_thin_runs || thin_time < most_thin_time) return;
  *this = {.depth = std::min(depth * 2, deepest_packing), .budget = budget};
}

Batch take_batch(std::vector<Trial>& queue, std::span<const Place> places, const Packing& packing) {
  Batch batch;
  std::vector<Trial> rest;
  int total = 0;
  for (const Trial& trial : queue) {
    const bool joins =
        batch.empty() || (total + trial.delay <= packing.budget && fits(trial, batch, places, packing.depth));
    (joins ? batch : rest).push_back(trial);
    if (joins) total += trial.delay;
  }
  queue = std::move(rest);
  return batch;
}

Packing choose_packing(const Prospects& prospects, double run_time, double time) {
  double delays = 0;
  for (const Trial& trial : prospects.trials) delays += trial.delay;
  const auto affordable = static_cast<int>(std::max(time - delays, time / 3) / std::max(run_time, 1.0));

  Packing packing{.budget = std::max(smallest_budget, static_cast<int>(2 * run_time))};
  for (; packing.depth < deepest_packing; packing.depth *= 2) {
    std::vector<Trial> queue = prospects.trials;
    for (int runs = 0; runs < affordable && !queue.empty(); ++runs) take_batch(queue, prospects.places, packing);
    if (queue.empty()) break;
  }
  return packing;
}

}  // namespace phaseloop::app::hunt
