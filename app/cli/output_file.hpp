#pragma once

#include <string>
#include <string_view>

#include "app/cli/options.hpp"

namespace phaseloop::app {

// To standard output.
void print(std::string_view text);

// Writes a file that a flag asked for, and says so on standard error. Throws UsageError, also if `path` is one of
// the command's scripts.
void save_file(const std::string& path, std::string_view contents, const Options& options);

}  // namespace phaseloop::app
