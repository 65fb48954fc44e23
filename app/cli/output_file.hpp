// Where reports go. Everything here throws UsageError when it cannot write.
#pragma once

#include <string>
#include <string_view>

#include "app/cli/options.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// To standard output.
void print(std::string_view text);
void print(const TextStream& text);
void flush_printed();

// Writes a file that a flag asked for, and says so on standard error. If that fails, an earlier file is left as it was.
void save_file(const std::string& path, std::string_view contents, const Options& options);
void save_file(const std::string& path, const TextStream& contents, const Options& options);

}  // namespace phaseloop::app
