#pragma once

#include <uv.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/driver/result.hpp"

namespace phaseloop {

using FileStatus = uv_stat_t;

struct DirectoryEntry {
  std::string name;
  uv_dirent_type_t type = UV_DIRENT_UNKNOWN;
};

// Whether a path that ends in a symbolic link means the link's target or the link itself.
enum class Links : std::uint8_t { follow, keep };

// The metadata to change. What is left empty stays as it is.
struct FileAttributes {
  struct Owner {
    uv_uid_t user;
    uv_gid_t group;
  };
  struct Times {
    double accessed;  // Seconds since the epoch.
    double modified;
  };
  std::optional<int> mode;
  std::optional<Owner> owner;
  std::optional<Times> times;
};

// The system calls on files, with POSIX's meaning. All of them block: the pool makes them asynchronous.
class FileSystem {
 public:
  // The position that means "wherever the descriptor stands, and move it on".
  static constexpr std::int64_t current_position = -1;

  FileSystem() = default;
  FileSystem(const FileSystem&) = delete;
  FileSystem& operator=(const FileSystem&) = delete;
  virtual ~FileSystem() = default;

  virtual Result<int> open(const std::string& path, int flags, int mode) = 0;
  virtual Status close(int descriptor) = 0;
  virtual Result<std::size_t> read(int descriptor, std::span<char> into, std::int64_t position) = 0;
  virtual Result<std::size_t> write(int descriptor, std::span<const char> bytes, std::int64_t position) = 0;
  virtual Status truncate(int descriptor, std::int64_t size) = 0;
  virtual Status flush(int descriptor) = 0;

  virtual Result<FileStatus> status(const std::string& path, Links links) = 0;
  virtual Result<FileStatus> status(int descriptor) = 0;
  virtual Status change(const std::string& path, Links links, const FileAttributes& attributes) = 0;
  virtual Status change(int descriptor, const FileAttributes& attributes) = 0;
  virtual Status access(const std::string& path, int mode) = 0;

  // Sorted by name, without "." and "..".
  virtual Result<std::vector<DirectoryEntry>> list(const std::string& path) = 0;
  virtual Status make_directory(const std::string& path, int mode) = 0;
  // Appends six characters to `prefix`, and returns the path of the new directory.
  virtual Result<std::string> make_temporary_directory(const std::string& prefix) = 0;
  virtual Status remove_directory(const std::string& path) = 0;

  virtual Status unlink(const std::string& path) = 0;
  virtual Status rename(const std::string& from, const std::string& to) = 0;
  virtual Status copy(const std::string& from, const std::string& to, int flags) = 0;
  virtual Status link(const std::string& existing, const std::string& path) = 0;
  virtual Status symlink(const std::string& target, const std::string& path) = 0;
  virtual Result<std::string> read_link(const std::string& path) = 0;
  virtual Result<std::string> real_path(const std::string& path) = 0;

  virtual Result<std::string> working_directory() = 0;
  virtual Status change_directory(const std::string& path) = 0;

  // Reads a whole file. One that is longer than `limit` bytes gives UV_EFBIG.
  Result<std::string> read_file(const std::string& path, std::size_t limit = SIZE_MAX);
};

}  // namespace phaseloop
