#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/loop/gap.hpp"
#include "core/loop/stop.hpp"
#include "core/loop/time.hpp"
#include "core/schedule/schedule.hpp"

namespace phaseloop {

// The last two are for a run that ended in the middle of a test, or before it.
enum class TestStatus : std::uint8_t { passed, failed, skipped, cut_off, not_reached };

struct TestResult {
  std::string name;
  TestStatus status = TestStatus::passed;
  // For a failure: what went wrong, and at which "file:line".
  std::string message;
  std::string line;
  // The section of the run in which it ended. See search/runners/sections.hpp.
  std::uint32_t section = 0;
  // How long that section had lasted by then.
  Millis took = 0;
};

struct TextRange {
  std::size_t start = 0;
  std::size_t size = 0;
};

// Stands for a printed time. It is no part of any UTF-8 text.
inline constexpr char any_time = '\xFF';

inline std::string with_times_as_dots(std::string_view text) {
  std::string shown;
  for (const char& byte : text) shown += byte == any_time ? "\u2026" : std::string_view(&byte, 1);
  return shown;
}

// What came of one run.
struct Outcome {
  std::string out;
  std::string err;
  // Empty if a limit cut the run off.
  std::optional<int> exit_code;
  Stop stop = Stop::none;
  // The "file:line" at which a limit struck, if known.
  std::string stopped_at;
  std::uint64_t order_digest = 0;
  // A departure of the schedule that the run had no use for.
  std::optional<Departure> misfit;
  // If the program is a test suite.
  std::vector<TestResult> tests;
  // Where the run may have parted from what the real host would do.
  std::vector<Gap> gaps;
  // The limit that struck was that of processor time, so `stop` says only what the run was busy with.
  bool out_of_time = false;
  // The numbers in `out` that a search has found to be times, in order.
  std::vector<TextRange> printed_times;

  // Whether a limit hid the rest of the run. One that waits for ever has shown all that it ever would.
  [[nodiscard]] bool is_cut_off() const { return is_limit(stop) && stop != Stop::waits_forever; }
  // `gaps`, and the limit if one cut the run off.
  [[nodiscard]] std::vector<Gap> all_gaps() const {
    std::vector<Gap> all = gaps;
    if (is_cut_off())
      all.push_back({.kind = out_of_time ? GapKind::slow : GapKind::stopped, .stop = stop, .at = stopped_at});
    return all;
  }

  [[nodiscard]] std::string out_without_times() const {
    std::string text;
    std::size_t copied = 0;
    for (const auto& [start, size] : printed_times) {
      text.append(out, copied, start - copied).push_back(any_time);
      copied = start + size;
    }
    return text.append(out, copied);
  }

  // Equal for equal outcomes. Standard error does not count, as it holds process ids and paths.
  [[nodiscard]] std::string identity() const {
    return (exit_code ? std::to_string(*exit_code) : std::string(name_of(stop))) + ":" + out_without_times();
  }
};

}  // namespace phaseloop
