#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/search/neighbours.hpp"
#include "core/search/runners/worker_pool.hpp"
#include "core/search/search.hpp"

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
  bool agrees_with_clock = true;
};

// A trial as a worker gets it.
struct TrialQuestion {
  Trial trial;
  SearchBounds bounds;
  std::uint32_t section = 0;

  static TrialQuestion read(std::string_view bytes);
  // What to send back once the run has been made.
  [[nodiscard]] std::string answer(Outcome outcome, Path path) const;
};

// Makes runs in worker processes. A run that crashes or hangs its worker is an outcome like any other.
class TrialRunner {
 public:
  TrialRunner(const RunFunction& run, const SearchBounds& bounds);
  TrialRunner(WorkerPool::Server server, const SearchBounds& bounds);

  // A result for each trial, or nothing for those not finished when `give_up` said so.
  std::vector<std::optional<TrialResult>> run(std::span<const Trial> trials, const SearchBounds& bounds,
                                              std::uint32_t section = 0, const std::function<bool()>& give_up = {});

 private:
  WorkerPool pool_;
};

// search(), on workers that outlive it.
SearchResult search_with(TrialRunner& runner, const SearchBounds& bounds, const SearchHooks& hooks,
                         std::uint32_t section);

}  // namespace phaseloop
