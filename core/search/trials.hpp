#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/search/neighbours.hpp"
#include "core/search/search.hpp"
#include "core/search/worker_pool.hpp"

namespace phaseloop {

struct Trial {
  Schedule schedule;
  // Empty if the run's neighbours are not wanted.
  std::optional<std::uint32_t> first_open_branch;
};

struct TrialResult {
  // Without the departures that the run had no use for, so that it replays.
  Schedule schedule;
  Outcome outcome;
  Neighbours neighbours;
};

// Makes runs in worker processes. A run that crashes or hangs its worker is an outcome like any other.
class TrialRunner {
 public:
  TrialRunner(const RunFunction& run, const SearchBounds& bounds);

  // A result for each trial, or nothing for those not finished when `give_up` said so.
  std::vector<std::optional<TrialResult>> run(std::span<const Trial> trials, const std::function<bool()>& give_up);

 private:
  WorkerPool pool_;
};

void wire_fields(auto& wire, Outcome& outcome) {
  wire(outcome.out, outcome.err, outcome.exit_code, outcome.stop, outcome.stopped_at, outcome.order_digest,
       outcome.misfit);
}

}  // namespace phaseloop
