#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/driver/file_system.hpp"
#include "core/schedule/course.hpp"

namespace phaseloop {

// A file, directory or link as one run sees it. It mirrors a real one until the run changes it.
struct FileNode {
  FileStatus status{};
  // The real path behind it. Empty if the run made it.
  std::string origin;
  // A link's target, or a file's bytes once they are no longer the origin's.
  std::optional<std::string> contents;
  // The entries of a directory that the run has met. A null entry is a name known to be absent.
  std::map<std::string, std::shared_ptr<FileNode>, std::less<>> entries;
  // The entry by which the run last reached it, under which a watcher of that directory hears of its changes.
  std::weak_ptr<FileNode> directory;
  std::string name;

  [[nodiscard]] bool is_file() const { return S_ISREG(status.st_mode); }
  [[nodiscard]] bool is_directory() const { return S_ISDIR(status.st_mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(status.st_mode); }
};

// Where a path leads: an entry of a directory, which may be absent.
struct FileLocation {
  std::shared_ptr<FileNode> directory;  // Null for the root, and for a path that ends in "." or "..".
  std::string name;
  std::shared_ptr<FileNode> node;
  std::string path;  // Absolute, and free of links.
};

// Hears what an operation looks at or changes: a file, a directory, or one name in a directory.
using TouchListener = std::function<void(std::uint64_t thing, Access)>;

// Resolves paths as the kernel does, in a tree of nodes that is filled from the real files as it is walked.
class FileTree {
 public:
  // With a `root`, real files outside it give UV_EACCES; the directories that lead to it look otherwise empty.
  FileTree(FileSystem& real, const std::string& root, TouchListener on_touch);

  Result<FileLocation> locate(std::string_view path, Links links);
  // Like locate, but an absent entry is UV_ENOENT.
  Result<FileLocation> find(std::string_view path, Links links);
  Result<std::vector<DirectoryEntry>> list(const FileNode& directory);

  const std::string& working_directory();
  void set_working_directory(std::string path);

  void touch(const void* part, Access access, std::string_view name = {}) const;

 private:
  Result<std::shared_ptr<FileNode>> entry(FileNode& directory, const std::string& name);
  Result<std::shared_ptr<FileNode>> mirror(const std::string& origin);
  [[nodiscard]] bool is_visible(const std::string& origin) const;

  FileSystem& real_;
  TouchListener on_touch_;
  std::string confinement_;
  std::string working_directory_;
  std::shared_ptr<FileNode> top_;
  // Real files that have several names, by device and inode.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::shared_ptr<FileNode>> linked_files_;
};

// Whether `path` is `directory` or lies below it. Both are absolute and normal.
bool is_within(std::string_view path, std::string_view directory);

}  // namespace phaseloop
