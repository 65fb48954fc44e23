// Packs trials into as few runs as their independence allows.
#pragma once

#include <span>
#include <vector>

#include "app/commands/hunt/trials.hpp"

namespace phaseloop::app::hunt {

using Batch = std::vector<Trial>;

struct Packing {
  // How many delays may reorder the same part of a run. Beyond one, they can hide each other.
  int depth = 1;
  // The most delay in one run, in milliseconds, unless it has only one.
  int budget = 0;
  // The runs at this depth that were far below the budget, and the milliseconds that they took.
  int thin_runs = 0;
  double thin_time = 0;

  // Once only a few crowded tests are left, it packs deeper, so that each of their trials does not cost a whole run.
  void note_run(const Batch& batch, double run_time);
};

// Takes the first trial out of `queue`, and as many later ones as can share its run.
Batch take_batch(std::vector<Trial>& queue, std::span<const Place> places, const Packing& packing);

// The least depth at which the trials fit into `time`, where a run without delay takes `run_time`.
Packing choose_packing(const Prospects& prospects, double run_time, double time);

}  // namespace phaseloop::app::hunt
