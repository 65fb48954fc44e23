// The environment, and what the operating system knows of this process.
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <span>

#include <cmath>
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

// Writes go to the real environment, where libuv reads them, and are undone when the run ends.
class Environment {
 public:
  explicit Environment(Realm& realm) : confined_(realm.host().request().confined_to.has_value()) {}
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  ~Environment() {
    for (const auto& [name, value] : originals_) store(name, value);
  }

  // A confined script sees only what it has set itself.
  [[nodiscard]] std::optional<std::string> get(const std::string& name) const {
    return confined_ && !originals_.contains(name) ? std::nullopt : load(name);
  }

  void set(const std::string& name, const std::optional<std::string>& value) {
    // The system would take a name with a null in it for a shorter one.
    if (name.contains('\0')) return;
    originals_.try_emplace(name, load(name));
    store(name, value);
  }

 private:
  static std::optional<std::string> load(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
  }

  static void store(const std::string& name, const std::optional<std::string>& value) {
    value ? uv_os_setenv(name.c_str(), value->c_str()) : uv_os_unsetenv(name.c_str());
  }

  bool confined_;
  std::map<std::string, std::optional<std::string>> originals_;
};

Value get_variable(Call& call) {
  const auto value = call.realm().state<Environment>().get(call.string(0));
  return value ? call.realm().string(*value) : Value{};
}

Value set_variable(Call& call) {
  call.realm().state<Environment>().set(call.string(0), call.has(1) ? std::optional(call.string(1)) : std::nullopt);
  return {};
}

Value variable_names(Call& call) {
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  const auto free_items = [count](uv_env_item_t* all) { uv_os_free_environ(all, count); };
  const std::unique_ptr<uv_env_item_t, decltype(free_items)> owner(items, free_items);

  Value names = Value::array(call.ctx);
  std::uint32_t length = 0;
  for (const uv_env_item_t& item : std::span(items, static_cast<std::size_t>(count))) {
    if (call.realm().state<Environment>().get(item.name)) names.set_at(length++, call.realm().string(item.name));
  }
  return names;
}

Value command_line(Call& call) {
  std::array<char, PATH_MAX> executable{};
  std::size_t size = executable.size();
  uv_exepath(executable.data(), &size);

  const Script& script = call.host().request().script;
  Value words = Value::array(call.ctx);
  std::uint32_t length = 0;
  words.set_at(length++, call.realm().string(executable.data()));
  if (script.is_file()) words.set_at(length++, call.realm().string(script.path));
  for (const std::string& argument : script.arguments) words.set_at(length++, call.realm().string(argument));
  return words;
}

Value process_identity(Call& call) {
  const mode_t mask = umask(0);
  umask(mask);
  Value identity = Value::object(call.ctx);
  identity.set("pid", Value::number(call.host().driver().process().id()));
  identity.set("ppid", Value::number(call.host().driver().process().parent_id()));
  identity.set("uid", Value::number(getuid()));
  identity.set("gid", Value::number(getgid()));
  identity.set("fileModeMask", Value::number(mask));
  return identity;
}

Value resource_usage(Call& call) {
  const Process::Usage used = call.host().driver().process().usage([&call] {
    JSMemoryUsage heap{};
    JS_ComputeMemoryUsage(call.realm().runtime(), &heap);
    return static_cast<std::size_t>(heap.malloc_size);
  });
  const auto microseconds = [](Nanos time) {
    return Value::number(std::round(static_cast<double>(time) / microsecond));
  };
  Value usage = Value::object(call.ctx);
  usage.set("rss", Value::number(static_cast<double>(used.resident_bytes)));
  usage.set("heap", Value::number(static_cast<double>(used.heap_bytes)));
  usage.set("user", microseconds(used.user_time));
  usage.set("system", microseconds(used.system_time));
  return usage;
}

Value terminal_size(Call& call) {
  winsize size{.ws_row = 24, .ws_col = 80, .ws_xpixel = 0, .ws_ypixel = 0};
  ioctl(static_cast<int>(call.integer(0)), TIOCGWINSZ, &size);
  Value pair = Value::array(call.ctx);
  pair.set_at(0, Value::number(size.ws_col));
  pair.set_at(1, Value::number(size.ws_row));
  return pair;
}

const NativeModule process_module("native:process", [](Realm& /*realm*/, const Value& exports) {
  define<get_variable>(exports, "getVariable");
  define<set_variable>(exports, "setVariable");
  define<variable_names>(exports, "variableNames");
  define<command_line>(exports, "commandLine");
  define<process_identity>(exports, "identity");
  define<resource_usage>(exports, "usage");
  define<terminal_size>(exports, "terminalSize");
});

}  // namespace
}  // namespace phaseloop::js
