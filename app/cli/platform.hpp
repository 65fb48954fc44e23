// What the commands need that differs between the native program and WebAssembly. Each has its own source for this.
#pragma once

#include <string>

#include "bindings/request.hpp"

namespace phaseloop::app {

// Null where there is no real clock.
decltype(js::RunRequest::make_driver) real_driver_maker();

// phaseloop's own paths are always as on Linux. These turn one into, and back from, what other programs use.
std::string to_system_path(const std::string& path);
std::string from_system_path(const std::string& path);

// Where there is no desktop to ask, nothing happens.
void open_in_browser(const std::string& url);

}  // namespace phaseloop::app
