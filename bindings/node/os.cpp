// What libuv knows of the machine.
#include <uv.h>

#include <array>
#include <csignal>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

Value kernel_facts(Call& call) {
  uv_utsname_t kernel{};
  uv_os_uname(&kernel);
  Value facts = Value::object(call.ctx);
  facts.set("type", call.realm().string(std::data(kernel.sysname)));
  facts.set("release", call.realm().string(std::data(kernel.release)));
  facts.set("version", call.realm().string(std::data(kernel.version)));
  facts.set("machine", call.realm().string(std::data(kernel.machine)));
  return facts;
}

// A confined script is not the user's own, and does not learn who runs it or where.
Value account_facts(Call& call) {
  std::array<char, UV_MAXHOSTNAMESIZE> hostname{};
  std::size_t size = hostname.size();
  uv_passwd_t user{};
  const std::unique_ptr<uv_passwd_t, decltype(&uv_os_free_passwd)> owner(&user, uv_os_free_passwd);
  if (!call.host().request().confined_to) {
    uv_os_gethostname(hostname.data(), &size);
    uv_os_get_passwd(&user);
  }
  const auto text = [&call](const char* value) { return call.realm().string(value != nullptr ? value : ""); };
  Value facts = Value::object(call.ctx);
  facts.set("hostname", text(hostname.data()));
  facts.set("username", text(user.username));
  facts.set("homedir", text(user.homedir));
  facts.set("shell", text(user.shell));
  return facts;
}

Value load_facts(Call& call) {
  double uptime = 0;
  uv_uptime(&uptime);
  std::array<double, 3> averages{};
  uv_loadavg(averages.data());
  Value loads = Value::array(call.ctx);
  for (std::uint32_t index = 0; const double average : averages) loads.set_at(index++, Value::number(average));

  Value facts = Value::object(call.ctx);
  facts.set("totalMemory", Value::number(static_cast<double>(uv_get_total_memory())));
  facts.set("freeMemory", Value::number(static_cast<double>(uv_get_free_memory())));
  facts.set("parallelism", Value::number(uv_available_parallelism()));
  facts.set("uptime", Value::number(uptime));
  facts.set("averages", std::move(loads));
  return facts;
}

Value list_system_errors(Call& call) {
#define PHASELOOP_ERROR_CODE(name, message) UV_##name,
  constexpr std::array codes{UV_ERRNO_MAP(PHASELOOP_ERROR_CODE)};
#undef PHASELOOP_ERROR_CODE
  Value errors = Value::array(call.ctx);
  for (std::uint32_t index = 0; const int code : codes) {
    Value error = Value::array(call.ctx);
    error.set_at(0, Value::number(code));
    error.set_at(1, call.realm().string(uv_err_name(code)));
    error.set_at(2, call.realm().string(uv_strerror(code)));
    errors.set_at(index++, std::move(error));
  }
  return errors;
}

Value list_signal_numbers(Call& call) {
  constexpr auto signals = std::to_array<std::pair<const char*, int>>({
      {"SIGHUP", SIGHUP},   {"SIGINT", SIGINT},       {"SIGQUIT", SIGQUIT}, {"SIGILL", SIGILL},
      {"SIGTRAP", SIGTRAP}, {"SIGABRT", SIGABRT},     {"SIGBUS", SIGBUS},   {"SIGFPE", SIGFPE},
      {"SIGKILL", SIGKILL}, {"SIGUSR1", SIGUSR1},     {"SIGSEGV", SIGSEGV}, {"SIGUSR2", SIGUSR2},
      {"SIGPIPE", SIGPIPE}, {"SIGALRM", SIGALRM},     {"SIGTERM", SIGTERM}, {"SIGCHLD", SIGCHLD},
      {"SIGCONT", SIGCONT}, {"SIGSTOP", SIGSTOP},     {"SIGTSTP", SIGTSTP}, {"SIGTTIN", SIGTTIN},
      {"SIGTTOU", SIGTTOU}, {"SIGURG", SIGURG},       {"SIGXCPU", SIGXCPU}, {"SIGXFSZ", SIGXFSZ},
      {"SIGPROF", SIGPROF}, {"SIGVTALRM", SIGVTALRM}, {"SIGIO", SIGIO},     {"SIGWINCH", SIGWINCH},
      {"SIGSYS", SIGSYS},
  });
  Value numbers = Value::object(call.ctx);
  for (const auto& [name, number] : signals) numbers.set(name, Value::number(number));
  return numbers;
}

const NativeModule os_module("native:os", [](Realm& /*realm*/, const Value& exports) {
  define<kernel_facts>(exports, "kernel");
  define<account_facts>(exports, "account");
  define<load_facts>(exports, "load");
  define<list_system_errors>(exports, "systemErrors");
  define<list_signal_numbers>(exports, "signalNumbers");
});

}  // namespace
}  // namespace phaseloop::js
