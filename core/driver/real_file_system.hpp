#pragma once

#include "core/driver/file_system.hpp"

namespace phaseloop {

// The machine's files, which the real driver uses as they are and the virtual one reads through its overlay. It has no
// state, so pool threads may call it at the same time.
class RealFileSystem final : public FileSystem {
 public:
  Result<int> open(const std::string& path, int flags, int mode) override;
  Status close(int descriptor) override;
  Result<std::size_t> read(int descriptor, std::span<char> into, std::int64_t position) override;
  Result<std::size_t> write(int descriptor, std::span<const char> bytes, std::int64_t position) override;
  Status truncate(int descriptor, std::int64_t size) override;
  Status flush(int descriptor) override;
  Result<FileStatus> status(const std::string& path, Links links) override;
  Result<FileStatus> status(int descriptor) override;
  Status change(const std::string& path, Links links, const FileAttributes& attributes) override;
  Status change(int descriptor, const FileAttributes& attributes) override;
  Status access(const std::string& path, int mode) override;
  Result<std::vector<DirectoryEntry>> list(const std::string& path) override;
  Status make_directory(const std::string& path, int mode) override;
  Result<std::string> make_temporary_directory(const std::string& prefix) override;
  Status remove_directory(const std::string& path) override;
  Status unlink(const std::string& path) override;
  Status rename(const std::string& from, const std::string& to) override;
  Status copy(const std::string& from, const std::string& to, int flags) override;
  Status link(const std::string& existing, const std::string& path) override;
  Status symlink(const std::string& target, const std::string& path) override;
  Result<std::string> read_link(const std::string& path) override;
  Result<std::string> real_path(const std::string& path) override;
  Result<std::string> working_directory() override;
  Status change_directory(const std::string& path) override;
};

}  // namespace phaseloop
