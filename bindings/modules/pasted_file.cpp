#include "bindings/modules/pasted_file.hpp"

#include <fcntl.h>
#include <uv.h>

#include <array>
#include <tuple>

#include "bindings/engine/host.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::js {
namespace {

bool write_own_copy(FileSystem& files, const std::string& path, std::string_view source) {
  const auto descriptor = files.open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  if (!descriptor) return false;
  const bool is_written = files.write(*descriptor, source, 0) == source.size();
  return files.close(*descriptor) == 0 && is_written;
}

}  // namespace

PastedFile::PastedFile(Realm& realm) {
  const RunRequest& request = realm.host().request();
  const Script& script = request.script;
  if (!script.source.contains("fs")) return;
  FileSystem& files = realm.host().driver().files();
  // What a confined run writes stays in memory.
  if (request.confined_to) {
    write_own_copy(files, script.path, script.source);
    return;
  }
  std::array<char, 4096> parent{};
  std::size_t size = parent.size();
  if (!needs_removing(script) || uv_os_tmpdir(parent.data(), &size) != 0) return;
  folder_ = files.make_temporary_directory(std::string(parent.data()) + "/phaseloop-").value_or("");
  if (!folder_.empty() && write_own_copy(files, folder_ + "/script", script.source)) elsewhere_ = folder_ + "/script";
}

// A virtual run has left nothing to remove, and is not to be seen touching files after its end.
PastedFile::~PastedFile() {
  if (folder_.empty()) return;
  RealFileSystem files;
  std::ignore = files.unlink(folder_ + "/script");
  std::ignore = files.remove_directory(folder_);
}

}  // namespace phaseloop::js
