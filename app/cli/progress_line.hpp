#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace phaseloop::app {

// A line on the terminal that appears once a search has taken a while, and is wiped at its end.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // So many of `noun` have been found in so many runs.
  void update(std::size_t runs, std::size_t found, std::string_view noun);
  void show(std::string_view text);

 private:
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace phaseloop::app
