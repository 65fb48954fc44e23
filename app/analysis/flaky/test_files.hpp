#pragma once

// Which files and which tests a command line asks for. Both throw UsageError.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/options.hpp"

namespace phaseloop::app {

// The scripts that FILE... names. A folder stands for the test files under it, packages aside.
std::vector<js::Script> load_scripts(const Options& options);

// --grep: a regular expression, or nothing to match every name.
class NameFilter {
 public:
  explicit NameFilter(const std::optional<std::string>& pattern);
  [[nodiscard]] bool matches(const std::string& name) const { return !matcher_ || matcher_(name); }

 private:
  std::function<bool(const std::string&)> matcher_;
};

}  // namespace phaseloop::app
