#include <spawn.h>
#include <unistd.h>

#include <array>

#include "app/cli/platform.hpp"
#include "core/driver/real/real_driver.hpp"

namespace phaseloop::app {

decltype(js::RunRequest::make_driver) real_driver_maker() { return make_real_driver; }

std::string to_system_path(const std::string& path) { return path; }

std::string from_system_path(const std::string& path) { return path; }

void open_in_browser(const std::string& url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  const std::array<char*, 3> argv = {opener.data(), const_cast<char*>(url.c_str()), nullptr};
  posix_spawnp(nullptr, opener.c_str(), nullptr, nullptr, argv.data(), environ);
}

}  // namespace phaseloop::app
