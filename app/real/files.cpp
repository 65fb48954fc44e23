#include "app/real/files.hpp"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "app/cli/embedded_files.hpp"
#include "app/real/process.hpp"

namespace phaseloop::app {
namespace {

void write_whole_file(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents << std::flush)) throw RealRunError("cannot write " + path.string());
}

std::filesystem::path cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "phaseloop";
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw RealRunError("neither XDG_CACHE_HOME nor HOME is set");
  return std::filesystem::path(home) / ".cache" / "phaseloop";
}

std::string keep_in_cache(std::string_view name, std::string_view contents) {
  const auto digest = static_cast<std::uint32_t>(std::hash<std::string_view>{}(contents));
  const auto path = cache_folder() / (std::to_string(digest) + "-" + std::string(name));
  std::error_code error;
  if (std::filesystem::exists(path, error)) return path;
  std::filesystem::create_directories(path.parent_path(), error);
  // Another phaseloop must never load half a file.
  const std::string draft = path.string() + "." + std::to_string(getpid());
  write_whole_file(draft, contents);
  std::filesystem::rename(draft, path, error);
  if (error) throw RealRunError("cannot write " + path.string());
  return path;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::error_code error;
  path_ = std::filesystem::temp_directory_path(error) / "phaseloop-XXXXXX";
  if (error || mkdtemp(path_.data()) == nullptr) throw RealRunError("cannot make a temporary folder; check TMPDIR");
}

ScratchFolder::~ScratchFolder() {
  // A browser that was just killed may finish a last write while its profile is being removed.
  std::error_code error;
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::filesystem::remove_all(path_, error);
    if (!error) return;
    usleep(50'000);
  }
}

std::string ScratchFolder::add(std::string_view name, std::string_view contents) const {
  const auto path = std::filesystem::path(path_) / name;
  write_whole_file(path, contents);
  return path;
}

std::string install_shim(std::string_view name) {
  const std::string_view shim = embedded_file("app/real/" + std::string(name));
  if (shim.empty()) throw RealRunError("the clock shim needs the native program, on Linux");
  return keep_in_cache(name, shim);
}

}  // namespace phaseloop::app
