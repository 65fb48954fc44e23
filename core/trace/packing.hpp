#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/trace/recording.hpp"

namespace phaseloop::trace {

// A recording in a third of its memory, for while another is being made.
class PackedRecording {
 public:
  explicit PackedRecording(Recording recording);

  [[nodiscard]] std::size_t step_count() const { return steps_.size(); }
  [[nodiscard]] Step step(std::size_t index) const;
  [[nodiscard]] const PackedEvents& after() const { return rest_.after; }
  [[nodiscard]] Cut cut() const { return rest_.cut; }
  Recording unpack() &&;

 private:
  std::vector<std::string> steps_;
  std::string work_;
  // Without its steps and work.
  Recording rest_;
};

}  // namespace phaseloop::trace
