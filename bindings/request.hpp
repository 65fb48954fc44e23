#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/releases/host_profile.hpp"
#include "core/driver/driver.hpp"
#include "core/loop/stop.hpp"
#include "phases/browser/page_options.hpp"

namespace phaseloop::js {

enum class InputType : std::uint8_t { detect, commonjs, module };

// In either case. `extension` is in lower case.
inline bool has_extension(std::string_view path, std::string_view extension) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return std::ranges::equal(path.substr(path.size() - std::min(path.size(), extension.size())), extension, {}, lower);
}

inline bool names_markup(std::string_view path) { return has_extension(path, ".html") || has_extension(path, ".htm"); }

struct Script {
  // Absolute, or "[eval]" or "[stdin]". Those have an extension if the source is not JavaScript.
  std::string path;
  // As the user wrote it.
  std::string name;
  std::string source;
  InputType input_type = InputType::detect;
  std::vector<std::string> arguments;
  // From --require.
  std::vector<std::string> preloads;
  // For a source that no file holds: the text as it was given, which may have had Markdown around it.
  std::optional<std::string> pasted;
  // For the virtual driver.
  SavedInput input;

  [[nodiscard]] bool is_file() const { return path.starts_with('/'); }
  [[nodiscard]] bool is_markup() const { return names_markup(path); }
};

struct Limits {
  std::size_t source_bytes = std::size_t{16} << 20U;
  std::size_t memory_bytes = std::size_t{256} << 20U;
  // A search has a heap in each worker, and a trace is held beside one. A plain run can afford more.
  std::optional<std::size_t> real_clock_memory_bytes = std::size_t{1} << 30U;
  // The rest are there to end an analysis. See `without_analysis_limits`.
  StepLimits steps{.microtasks_in_a_row = 3'000'000,
                   .callbacks = 2'000'000,
                   .sleeps = 100'000,
                   .output_bytes = std::uint64_t{16} << 20U};
  // Calls and loop turns within one callback.
  std::uint64_t operations_in_a_row = 300'000'000;
  // Of processor time for one run, which catches a script whose every step is slow.
  double seconds = 4;

  // For a run that goes on for as long as Node would.
  [[nodiscard]] Limits without_analysis_limits() const {
    return {.source_bytes = source_bytes,
            .memory_bytes = real_clock_memory_bytes.value_or(memory_bytes),
            .steps = {},
            .operations_in_a_row = StepLimits::none,
            .seconds = std::numeric_limits<double>::infinity()};
  }
};

// All that decides what a run does, but for its schedule.
struct RunRequest {
  Script script;
  HostProfile host;
  // For a browser.
  browser::PageOptions page;
  Limits limits;
  int cost_version = cost_table_version;
  // Log lines and loads that take no time, by their number in the run. See Host::charge_unless_waived.
  std::set<std::uint64_t> waived_charges;
  // See Host::move_operation_count.
  std::int64_t operations_ahead = 0;
  // Without one, the run is on the virtual driver.
  std::unique_ptr<Driver> (*make_driver)(uv_loop_t*, Chooser&, Monitor&) = nullptr;
  // For the virtual driver: see `Reach`.
  ChildStarter start_child = nullptr;
  // For scripts that are not the user's own: no environment, and no files outside this folder.
  std::optional<std::string> confined_to;
};

}  // namespace phaseloop::js
