#pragma once

// The rows of table.cpp and switch_table.cpp. releases.hpp answers questions about one host from them.

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "bindings/releases/host_profile.hpp"

namespace phaseloop::js {

// Node's releases from `from` up to, but not including, `until`.
struct Releases {
  int from = 0;
  int until = std::numeric_limits<int>::max();

  [[nodiscard]] bool contains(int release) const { return from <= release && release < until; }
};

// The first version of Node with a change. A negative minor stands for one after the first that is not known.
struct Version {
  int release = 0;
  int minor = 0;
};

// As node::SwitchRow, for both kinds of switch. A release counts as its last version.
struct SwitchRow {
  std::string_view name;
  Version from;
  Version until{std::numeric_limits<int>::max()};
  std::string_view sentence;
  AnySwitch which = Switch::first_unnamed;
  // A later release that never got the change, though an earlier one did.
  int missed_by = 0;

  [[nodiscard]] bool is_on_in(int release) const {
    return (from.release <= release && release < until.release) != (missed_by != 0 && release == missed_by);
  }
};

enum class Feature : std::uint8_t {
  // A global that Node adds to the language's.
  global,
  // A built-in of the engine, owned by a path such as "Array.prototype". It is hidden from scripts, since our own
  // modules may use it, and only on a host without Switch::has_disposal.
  language,
  // The same, but none of our modules uses it, so that it can be deleted.
  unused_method,
  // One that the engine lacks. It gets a placeholder if the host is recorded to have it.
  lacked_method,
  // One that needs the `node:` prefix is listed with it.
  module,
};

struct FeatureRow {
  Feature feature;
  Releases releases;
  std::string_view owner;
  // Separated by spaces.
  std::string_view names;
};

// The promise jobs that Node's loader spends on one `import()`.
struct ImportCosts {
  // From the call to the evaluation of a module that imports nothing and needs no read from the pool.
  int loading;
  // More of those for each level of imports, and for each level that has a `data:` URL.
  int per_level;
  int per_data_level;
  // More again if the module itself has one.
  int data_root = 0;
  // To the settling of the promise: from an evaluation that ends at once, and from the end of one that awaited.
  int settling;
  int settling_after_await;
  // From the call to the settling: for a module that was loaded before, and for one that cannot be loaded.
  int again;
  int failing;
  // Those through which an entry module's error passes, beside the one that hears of it and the one that throws.
  int reporting_entry = 1;
};

// The build that a profile was recorded on.
struct NodeBuild {
  int release;
  // As in process.versions.
  std::string_view v8;
  std::string_view uv;
  std::string_view modules;
  ImportCosts import_costs;
};

// The defaults are the standard's.
struct BrowserBuild {
  std::string_view name;
  std::string_view user_agent;
  // What comes before an Error in the message of its error event.
  std::string_view uncaught_prefix = "Uncaught ";
  bool observers_by_age = false;
  // Whether an XMLHttpRequest reports its progress once more at the end, though nothing has changed.
  bool repeats_final_progress = true;
  // Whether DOMContentLoaded and load each wait for a task of their own.
  bool queues_content_loaded = true;
  bool queues_load = true;
  // Whether the HTML parser lets other tasks in once it has been busy for 10 ms.
  bool parser_has_budget = false;
};

// The loop's too. Where two would each explain a difference, `compare` names the earlier.
std::span<const SwitchRow> all_switches();
std::span<const FeatureRow> all_features();
std::span<const NodeBuild> all_node_builds();
std::span<const BrowserBuild> all_browser_builds();

}  // namespace phaseloop::js
