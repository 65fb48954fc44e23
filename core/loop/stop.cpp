#include "core/loop/stop.hpp"

#include <array>
#include <cstddef>

namespace phaseloop {

std::string_view name_of(Stop stop) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"none", "exited", "synchronous-loop", "endless-ticks", "endless-jobs", "endless-loop", "waits-forever", "memory",
       "output", "stuck", "crashed", "max-runs", "timeout", "interrupted", "run-length", "enough", "long-spin"});
  return names.at(static_cast<std::size_t>(stop));
}

}  // namespace phaseloop
