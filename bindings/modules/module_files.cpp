// native:module_files: what the loaders need of the driver's file system, without loading `fs`.
#include <sys/stat.h>

#include <array>
#include <stdexcept>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "core/driver/file_system.hpp"

namespace phaseloop::js {
namespace {

FileSystem& files_of(const Call& call) { return call.host().driver().files(); }

Value read_module_text(Call& call) {
  const std::string path = call.string(0);
  const std::size_t limit = call.host().request().limits.source_bytes;
  const Result<std::string> bytes = files_of(call).read_file(path, limit);
  if (!bytes && bytes.error() == UV_EFBIG) {
    throw std::length_error(path + " is larger than the limit of " + std::to_string(limit) + " bytes for a source");
  }
  if (!bytes) return {};
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return call.realm().string(std::string_view(*bytes).substr(bytes->starts_with(mark) ? mark.size() : 0));
}

Value kind_of_path(Call& call) {
  const Result<FileStatus> status = files_of(call).status(call.string(0), Links::follow);
  if (!status) return {};
  return call.realm().string(S_ISDIR(status->st_mode) ? "directory" : "file");
}

Value real_module_path(Call& call) {
  const std::string path = call.string(0);
  return call.realm().string(files_of(call).real_path(path).value_or(path));
}

Value loader_directory(Call& call) { return call.realm().string(files_of(call).working_directory().value_or("/")); }

Value node_path_variable(Call& call) {
  std::array<char, 8192> value{};
  std::size_t size = value.size();
  const bool is_set = !call.host().request().confined_to && uv_os_getenv("NODE_PATH", value.data(), &size) == 0;
  return call.realm().string({value.data(), is_set ? size : 0});
}

Value has_embedded_module(Call& call) { return Value::boolean(Realm::can_require(call.string(0))); }

template <Cost cost>
Value charge_load(Call& call) {
  call.host().charge_unless_waived({cost});
  return {};
}

const NativeModule module_files("native:module_files", [](Realm& /*realm*/, const Value& exports) {
  define<read_module_text>(exports, "readText");
  define<kind_of_path>(exports, "kindOf");
  define<real_module_path>(exports, "realPath");
  define<loader_directory>(exports, "workingDirectory");
  define<node_path_variable>(exports, "nodePath");
  define<has_embedded_module>(exports, "hasEmbeddedModule");
  define<charge_load<Cost::builtin_load>>(exports, "chargeBuiltinLoad");
  define<charge_load<Cost::file_load>>(exports, "chargeFileLoad");
});

}  // namespace
}  // namespace phaseloop::js
