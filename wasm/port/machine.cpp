// What libuv and the C library would ask the operating system about the machine. The linker sends the calls to those
// that Emscripten has stand-ins for here, under the prefix __wrap_.
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <ctime>

#include "app/cli/json.hpp"
#include "wasm/port/host_call.hpp"
#include "wasm/port/imports.hpp"

namespace {

const phaseloop::app::Json& machine_fact(const char* name) {
  static const auto facts = phaseloop::app::Json::parse(phaseloop::wasm::ask_host("machine.facts").front());
  return facts.at(name);
}

int copy_fact(const char* name, char* into, std::size_t* size) {
  const std::string text = machine_fact(name);
  if (text.size() >= *size) return UV_ENOBUFS;
  *size = std::ranges::copy(text, into).out - into;
  into[*size] = '\0';
  return 0;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

// libuv names the threads of its pool, which is never started here.
int pthread_setname_np(pthread_t /*thread*/, const char* /*name*/) { return ENOSYS; }

// The C library's own is the wall clock.
std::clock_t __wrap_clock() { return host_processor_time(); }

// The C library's own would follow a path name by name, which does not work for one from Windows.
char* __wrap_realpath(const char* path, char* into) {
  std::array<char, PATH_MAX> found{};
  if (const int status = host_real_path(path, found.data(), found.size()); status < 0) {
    errno = -status;
    return nullptr;
  }
  if (into == nullptr) return strdup(found.data());
  std::copy_n(found.data(), std::strlen(found.data()) + 1, into);
  return into;
}

// The C library's own say root, for whom `verify` starts Chromium without its sandbox.
uid_t __wrap_getuid() { return machine_fact("uid"); }

uid_t __wrap_geteuid() { return machine_fact("uid"); }

gid_t __wrap_getgid() { return machine_fact("gid"); }

gid_t __wrap_getegid() { return machine_fact("gid"); }

int uv_exepath(char* buffer, std::size_t* size) { return copy_fact("node", buffer, size); }

int uv_uptime(double* uptime) {
  *uptime = machine_fact("uptime");
  return 0;
}

void uv_loadavg(double avg[3]) { std::ranges::copy(machine_fact("loads"), avg); }

std::uint64_t uv_get_total_memory() { return machine_fact("totalMemory"); }

std::uint64_t uv_get_free_memory() { return machine_fact("freeMemory"); }

unsigned __wrap_uv_available_parallelism() {
  return static_cast<unsigned>(phaseloop::wasm::as_integer(phaseloop::wasm::ask_host("machine.cores").front()));
}

int __wrap_uv_os_gethostname(char* buffer, std::size_t* size) { return copy_fact("hostname", buffer, size); }

// Scripts run as on Linux, whatever the machine.
int __wrap_uv_os_uname(uv_utsname_t* kernel) {
  *kernel = {.sysname = "Linux"};
  for (const auto& [name, into] :
       {std::pair{"release", std::data(kernel->release)}, std::pair{"version", std::data(kernel->version)},
        std::pair{"machine", std::data(kernel->machine)}}) {
    std::size_t size = sizeof kernel->release;
    copy_fact(name, into, &size);
  }
  return 0;
}

// uv_os_free_passwd frees the name, and takes the other texts to be in the same block.
int __wrap_uv_os_get_passwd(uv_passwd_t* user) {
  const auto text = [](const char* name) { return machine_fact(name).get_ref<const std::string&>().c_str(); };
  *user = {.username = strdup(text("username")),
           .shell = const_cast<char*>(text("shell")),
           .homedir = const_cast<char*>(text("home"))};
  return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
