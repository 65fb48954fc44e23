#pragma once

#include <string>
#include <string_view>

namespace phaseloop::js {

// Calls an export of tools.ts. It runs in a realm of its own, so it takes none of the script's time and sees none of
// its changes, and it runs once a process for each source. Throws std::runtime_error if the tool fails.
std::string run_tool(const char* tool, std::string_view source, std::string_view name, std::string_view settings = {});

}  // namespace phaseloop::js
