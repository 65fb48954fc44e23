#pragma once

#include <span>
#include <string_view>

namespace phaseloop::app {

// A file that the program carries: one of `carried_files` in app/meson.build.
struct EmbeddedFile {
  // From the root of the source tree or, for a built file, of the build tree.
  std::string_view path;
  std::string_view contents;
};

// Sorted by path.
std::span<const EmbeddedFile> embedded_files();

// Empty if there is no such file.
inline std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.contents;
  }
  return {};
}

}  // namespace phaseloop::app
