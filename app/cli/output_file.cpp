#include "app/cli/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void save_file(const std::string& path, std::string_view contents, const Options& options) {
  const std::string name = escape_controls(path);
  RealFileSystem files;
  if (const auto target = files.real_path(path)) {
    for (const std::string& script : options.files) {
      if (files.real_path(script) == target) throw UsageError("will not write over the script " + name);
    }
  }
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool written = file != nullptr && std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  if (file == nullptr || std::fclose(file) != 0 || !written) {
    throw UsageError("cannot write " + name + ": " + std::strerror(errno));
  }
  std::fprintf(stderr, "phaseloop: wrote %s\n", name.c_str());
}

}  // namespace phaseloop::app
