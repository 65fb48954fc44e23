// What is at the paths that --html, --junit and --trace-out name, and whether a report may take its place.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "app/cli/options.hpp"

namespace phaseloop::app {

// Throws UsageError if `path` cannot be written, or holds anything but an earlier report of the flag that names it.
void check_report_path(const std::string& path, const Options& options);
void check_report_paths(const Options& options);

// Standard output or standard error, if `path` is where it goes.
std::FILE* standard_stream_at(const std::string& path);

// The file that `path` leads to through any links, which need not exist yet. None for a device or a pipe.
std::optional<std::filesystem::path> replaceable_file_at(const std::string& path);

[[noreturn]] void refuse_to_write(std::string_view name, int error_number);

}  // namespace phaseloop::app
