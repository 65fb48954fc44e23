#include "core/driver/real_file_system.hpp"

#include <array>
#include <climits>

namespace phaseloop {
namespace {

// One call of a uv_fs function. Given no callback, it blocks and needs no loop.
class BlockingCall {
 public:
  template <typename Function, typename... Arguments>
  explicit BlockingCall(Function function, Arguments... arguments)
      : status_(function(nullptr, &request_, arguments..., nullptr)) {}
  BlockingCall(const BlockingCall&) = delete;
  BlockingCall& operator=(const BlockingCall&) = delete;
  ~BlockingCall() { uv_fs_req_cleanup(&request_); }

  [[nodiscard]] Status status() const { return status_ < 0 ? status_ : 0; }
  [[nodiscard]] Result<std::size_t> count() const { return unless_failed(static_cast<std::size_t>(request_.result)); }
  [[nodiscard]] Result<int> descriptor() const { return unless_failed(status_); }
  [[nodiscard]] Result<FileStatus> file_status() const { return unless_failed(request_.statbuf); }
  [[nodiscard]] Result<std::string> text() const { return unless_failed(static_cast<const char*>(request_.ptr)); }
  [[nodiscard]] Result<std::string> path() const { return unless_failed(request_.path); }

  Result<std::vector<DirectoryEntry>> entries() {
    if (status_ < 0) return std::unexpected(status_);
    std::vector<DirectoryEntry> found;
    for (uv_dirent_t entry; uv_fs_scandir_next(&request_, &entry) == 0;) found.emplace_back(entry.name, entry.type);
    return found;
  }

 private:
  template <typename T>
  [[nodiscard]] Result<T> unless_failed(T value) const {
    if (status_ < 0) return std::unexpected(status_);
    return value;
  }

  uv_fs_t request_{};
  int status_;
};

template <typename File>
Status change_attributes(File file, const FileAttributes& to, auto set_mode, auto set_owner, auto set_times) {
  Status status = 0;
  if (to.mode) status = BlockingCall(set_mode, file, *to.mode).status();
  if (to.owner && status == 0) status = BlockingCall(set_owner, file, to.owner->user, to.owner->group).status();
  if (to.times && status == 0) status = BlockingCall(set_times, file, to.times->accessed, to.times->modified).status();
  return status;
}

}  // namespace

Result<int> RealFileSystem::open(const std::string& path, int flags, int mode) {
  return BlockingCall(uv_fs_open, path.c_str(), flags, mode).descriptor();
}

Status RealFileSystem::close(int descriptor) { return BlockingCall(uv_fs_close, descriptor).status(); }

Result<std::size_t> RealFileSystem::read(int descriptor, std::span<char> into, std::int64_t position) {
  const uv_buf_t buffer{into.data(), into.size()};
  return BlockingCall(uv_fs_read, descriptor, &buffer, 1U, position).count();
}

Result<std::size_t> RealFileSystem::write(int descriptor, std::span<const char> bytes, std::int64_t position) {
  const uv_buf_t buffer{const_cast<char*>(bytes.data()), bytes.size()};
  return BlockingCall(uv_fs_write, descriptor, &buffer, 1U, position).count();
}

Status RealFileSystem::truncate(int descriptor, std::int64_t size) {
  return BlockingCall(uv_fs_ftruncate, descriptor, size).status();
}

Status RealFileSystem::flush(int descriptor) { return BlockingCall(uv_fs_fsync, descriptor).status(); }

Result<FileStatus> RealFileSystem::status(const std::string& path, Links links) {
  return BlockingCall(links == Links::follow ? uv_fs_stat : uv_fs_lstat, path.c_str()).file_status();
}

Result<FileStatus> RealFileSystem::status(int descriptor) {
  return BlockingCall(uv_fs_fstat, descriptor).file_status();
}

Status RealFileSystem::change(const std::string& path, Links links, const FileAttributes& attributes) {
  if (links == Links::keep) return change_attributes(path.c_str(), attributes, uv_fs_chmod, uv_fs_lchown, uv_fs_lutime);
  return change_attributes(path.c_str(), attributes, uv_fs_chmod, uv_fs_chown, uv_fs_utime);
}

Status RealFileSystem::change(int descriptor, const FileAttributes& attributes) {
  return change_attributes(descriptor, attributes, uv_fs_fchmod, uv_fs_fchown, uv_fs_futime);
}

Status RealFileSystem::access(const std::string& path, int mode) {
  return BlockingCall(uv_fs_access, path.c_str(), mode).status();
}

Result<std::vector<DirectoryEntry>> RealFileSystem::list(const std::string& path) {
  return BlockingCall(uv_fs_scandir, path.c_str(), 0).entries();
}

Status RealFileSystem::make_directory(const std::string& path, int mode) {
  return BlockingCall(uv_fs_mkdir, path.c_str(), mode).status();
}

Result<std::string> RealFileSystem::make_temporary_directory(const std::string& prefix) {
  return BlockingCall(uv_fs_mkdtemp, (prefix + "XXXXXX").c_str()).path();
}

Status RealFileSystem::remove_directory(const std::string& path) {
  return BlockingCall(uv_fs_rmdir, path.c_str()).status();
}

Status RealFileSystem::unlink(const std::string& path) { return BlockingCall(uv_fs_unlink, path.c_str()).status(); }

Status RealFileSystem::rename(const std::string& from, const std::string& to) {
  return BlockingCall(uv_fs_rename, from.c_str(), to.c_str()).status();
}

Status RealFileSystem::copy(const std::string& from, const std::string& to, int flags) {
  return BlockingCall(uv_fs_copyfile, from.c_str(), to.c_str(), flags).status();
}

Status RealFileSystem::link(const std::string& existing, const std::string& path) {
  return BlockingCall(uv_fs_link, existing.c_str(), path.c_str()).status();
}

Status RealFileSystem::symlink(const std::string& target, const std::string& path) {
  return BlockingCall(uv_fs_symlink, target.c_str(), path.c_str(), 0).status();
}

Result<std::string> RealFileSystem::read_link(const std::string& path) {
  return BlockingCall(uv_fs_readlink, path.c_str()).text();
}

Result<std::string> RealFileSystem::real_path(const std::string& path) {
  return BlockingCall(uv_fs_realpath, path.c_str()).text();
}

Result<std::string> RealFileSystem::working_directory() {
  std::array<char, PATH_MAX> path{};
  std::size_t size = path.size();
  if (const Status status = uv_cwd(path.data(), &size); status < 0) return std::unexpected(status);
  return std::string(path.data(), size);
}

Status RealFileSystem::change_directory(const std::string& path) { return uv_chdir(path.c_str()); }

}  // namespace phaseloop
