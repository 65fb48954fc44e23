#include "app/cli/platform.hpp"
#include "wasm/port/host_call.hpp"

namespace phaseloop::app {

decltype(js::RunRequest::make_driver) real_driver_maker() { return nullptr; }

std::string to_system_path(const std::string& path) { return wasm::ask_host("machine.toSystemPath", path).front(); }

std::string from_system_path(const std::string& path) { return wasm::ask_host("machine.fromSystemPath", path).front(); }

void open_in_browser(const std::string& url) { wasm::ask_host("machine.open", url); }

}  // namespace phaseloop::app
