#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/driver/file_system.hpp"
#include "core/driver/real_file_system.hpp"
#include "core/driver/virtual/file_tree.hpp"

namespace phaseloop {

// What inotify tells apart.
enum class FileChange : std::uint8_t {
  created,
  removed,
  moved_out,
  moved_in,
  contents,
  metadata,
  self_moved,
  self_removed,
  unwatched
};

// `name` is that of an entry of `watched`, or empty if the change is to that node itself.
struct FileNotice {
  const FileNode* watched = nullptr;
  FileChange change = FileChange::contents;
  bool of_directory = false;
  std::string name;

  friend bool operator==(const FileNotice&, const FileNotice&) = default;
};

// The machine's files as one run sees them: it reads the real ones, and its changes stay in memory. Descriptors,
// inode numbers, times and temporary names are the same in every run. Opening a pipe, socket or device, apart from
// /dev/null and /dev/zero, is UV_ENOTSUP.
class OverlayFileSystem final : public FileSystem {
 public:
  // Gives nanoseconds since the epoch.
  using WallClock = std::function<std::int64_t()>;

  // All that a run may write; past it a write is UV_ENOSPC.
  static constexpr std::size_t capacity = std::size_t{256} << 20U;

  // With a `root`, no real file outside that directory can be read.
  explicit OverlayFileSystem(WallClock wall_clock, const std::string& root = {}, TouchListener on_touch = {});
  OverlayFileSystem(const OverlayFileSystem&) = delete;
  OverlayFileSystem& operator=(const OverlayFileSystem&) = delete;
  ~OverlayFileSystem() override;

  void set_standard_input(std::string bytes) { open_files_.at(0).node->contents = std::move(bytes); }
  Result<std::shared_ptr<const FileNode>> node_to_watch(const std::string& path);
  // `listener` hears of every change for as long as it lives.
  using NoticeListener = std::function<void(const FileNotice&)>;
  void add_listener(std::weak_ptr<NoticeListener> listener) { listeners_.push_back(std::move(listener)); }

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

 private:
  struct OpenFile {
    std::shared_ptr<FileNode> node;
    int flags = 0;
    std::uint64_t serial = 0;
    std::int64_t position = 0;
    std::optional<int> real_descriptor;  // Opened for reading only, and at the first read.
  };

  Result<OpenFile*> open_file(int descriptor);
  // Like FileTree::find, for an operation that looks at the node itself.
  Result<FileLocation> look_at(const std::string& path, Links links);
  static Status check_open(const FileNode& node, int flags);
  Result<std::size_t> read_at(OpenFile& file, std::span<char> into, std::int64_t position);
  // Gives a file contents of its own, of the given size, and marks it modified.
  Status resize(FileNode& node, std::size_t size);
  void apply(FileNode& node, const FileAttributes& attributes);

  std::shared_ptr<FileNode> make_node(std::uint64_t mode);
  Status add(const std::string& path, std::shared_ptr<FileNode> node);
  // Points a directory's entry at `node`, or removes it if that is null.
  Status set_entry(const FileLocation& location, std::shared_ptr<FileNode> node);
  Status create_entry(const FileLocation& location, std::shared_ptr<FileNode> node);
  Status remove_entry(const FileLocation& location);
  Status check_empty(const FileNode& directory);
  [[nodiscard]] uv_timespec_t now() const;

  void announce(const FileNotice& notice) const;
  void announce_entry(const FileLocation& location, const FileNode& node, FileChange change) const;
  void announce_change(const FileNode& node, FileChange change) const;
  void announce_links(const FileNode& node) const;
  void announce_if_gone(const FileNode& node) const;

  std::vector<std::weak_ptr<NoticeListener>> listeners_;
  WallClock wall_clock_;
  RealFileSystem real_;
  FileTree tree_;
  std::map<int, OpenFile> open_files_;
  std::uint64_t files_opened_ = 0;
  std::uint64_t nodes_made_ = 0;
  std::size_t bytes_held_ = 0;
};

}  // namespace phaseloop
