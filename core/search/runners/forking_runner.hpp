#pragma once

#include <string>
#include <string_view>

#include "core/search/runner.hpp"
#include "core/search/runners/worker_pool.hpp"

namespace phaseloop {

// A trial as a worker gets it.
struct TrialQuestion {
  Trial trial;
  SearchBounds bounds;
  std::uint32_t section = 0;

  static TrialQuestion read(std::string_view bytes);
};

// What a worker sends back.
std::string trial_answer(const TrialResult& result);

// Makes the runs in worker processes. A run that crashes or hangs its worker is an outcome like any other.
class ForkingRunner final : public Runner {
 public:
  ForkingRunner(const RunFunction& run, const SearchBounds& bounds);
  // For workers that read the questions themselves: see sections.hpp.
  ForkingRunner(WorkerPool::Server server, const SearchBounds& bounds);
  void go_to_section(std::uint32_t section) { section_ = section; }

  std::vector<std::optional<TrialResult>> run(std::span<const Trial> trials, const SearchBounds& bounds,
                                              const std::function<bool()>& give_up) override;

 private:
  WorkerPool pool_;
  std::uint32_t section_ = 0;
};

}  // namespace phaseloop
