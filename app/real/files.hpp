#pragma once

#include <string>
#include <string_view>

namespace phaseloop::app {

// A new folder that only this user can enter, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  // Returns the new file's path.
  std::string add(std::string_view name, std::string_view contents) const;

 private:
  std::string path_;
};

// Writes one of the libraries of meson.build to the user's cache folder, under a name that follows from its contents,
// and returns its path. Throws RealRunError.
std::string install_shim(std::string_view name);

}  // namespace phaseloop::app
