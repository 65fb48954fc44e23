#include "core/driver/virtual/overlay_file_system.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace phaseloop {
namespace {

constexpr int first_descriptor = 17;  // The lower ones are taken when a script starts on Node.
constexpr std::uint64_t first_inode = std::uint64_t{1} << 40U;
constexpr std::uint64_t permission_bits = 07777;
constexpr std::uint64_t creation_mask = 022;
constexpr std::uint64_t block_size = 4096;
constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;

bool opens_for_reading(int flags) { return (flags & O_ACCMODE) != O_WRONLY; }
bool opens_for_writing(int flags) { return (flags & O_ACCMODE) != O_RDONLY; }

std::uint64_t masked(int mode) { return static_cast<std::uint64_t>(mode) & permission_bits & ~creation_mask; }

// `wanted` combines R_OK, W_OK and X_OK.
bool permits(const FileNode& node, int wanted) {
  const std::uint64_t mode = node.status.st_mode;
  if (geteuid() == 0) return (wanted & X_OK) == 0 || node.is_directory() || (mode & 0111U) != 0;
  unsigned shift = 0;
  if (node.status.st_gid == getegid()) shift = 3;
  if (node.status.st_uid == geteuid()) shift = 6;
  return (static_cast<int>(mode >> shift) & wanted) == wanted;
}

uv_timespec_t to_timespec(double seconds) {
  const double whole = std::floor(seconds);
  return {std::lround(whole), std::lround((seconds - whole) * 1e6) * 1000};
}

std::string temporary_suffix(std::uint64_t serial) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  std::uint64_t bits = (serial + 1) * 0x9e3779b97f4a7c15U;
  std::string suffix;
  for (; suffix.size() < 6; bits /= letters.size()) suffix += letters[bits % letters.size()];
  return suffix;
}

void note_reached(FileNode& node, const FileLocation& by) {
  if (!by.directory) return;
  node.directory = by.directory;
  node.name = by.name;
}

}  // namespace

OverlayFileSystem::OverlayFileSystem(WallClock wall_clock, const std::string& root, TouchListener on_touch)
    : wall_clock_(std::move(wall_clock)), tree_(real_, root, std::move(on_touch)) {
  for (const int descriptor : {0, 1, 2}) {
    const auto nothing = std::make_shared<FileNode>();
    nothing->status.st_mode = S_IFCHR;
    nothing->contents.emplace();
    open_files_[descriptor] = {.node = nothing, .flags = O_RDWR};
  }
}

OverlayFileSystem::~OverlayFileSystem() {
  for (const auto& [descriptor, file] : open_files_) {
    if (file.real_descriptor) real_.close(*file.real_descriptor);
  }
}

Result<std::shared_ptr<const FileNode>> OverlayFileSystem::node_to_watch(const std::string& path) {
  const auto location = look_at(path, Links::follow);
  if (!location) return std::unexpected(location.error());
  if (!permits(*location->node, R_OK)) return std::unexpected(UV_EACCES);
  return location->node;
}

Result<int> OverlayFileSystem::open(const std::string& path, int flags, int mode) {
  const bool exclusive = (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0;
  const auto location = tree_.locate(path, exclusive || (flags & O_NOFOLLOW) != 0 ? Links::keep : Links::follow);
  if (!location) return std::unexpected(location.error());

  std::shared_ptr<FileNode> node = location->node;
  Status status = 0;
  if (node) {
    tree_.touch(node.get(), Access::read);
    note_reached(*node, *location);
    status = exclusive ? UV_EEXIST : check_open(*node, flags);
    if (status == 0 && (flags & O_TRUNC) != 0 && node->is_file()) status = resize(*node, 0);
  } else if ((flags & O_CREAT) != 0) {
    node = make_node(S_IFREG | masked(mode));
    status = path.ends_with('/') ? UV_EISDIR : create_entry(*location, node);
  } else {
    status = UV_ENOENT;
  }
  if (status < 0) return std::unexpected(status);

  int descriptor = first_descriptor;
  while (open_files_.contains(descriptor)) ++descriptor;
  open_files_[descriptor] = {.node = std::move(node), .flags = flags, .serial = ++files_opened_};
  tree_.touch(&open_files_, Access::read);
  return descriptor;
}

Status OverlayFileSystem::check_open(const FileNode& node, int flags) {
  if (node.is_link()) return UV_ELOOP;
  if (node.is_directory() && (opens_for_writing(flags) || (flags & O_CREAT) != 0)) return UV_EISDIR;
  if (!node.is_directory() && (flags & O_DIRECTORY) != 0) return UV_ENOTDIR;
  const bool is_harmless_device = node.origin == "/dev/null" || node.origin == "/dev/zero";
  if (!node.is_file() && !node.is_directory() && !is_harmless_device) return UV_ENOTSUP;
  return permits(node, (opens_for_reading(flags) ? R_OK : 0) | (opens_for_writing(flags) ? W_OK : 0)) ? 0 : UV_EACCES;
}

Status OverlayFileSystem::close(int descriptor) {
  const auto file = open_file(descriptor);
  if (!file) return file.error();
  if (const auto real = (*file)->real_descriptor) real_.close(*real);
  const std::shared_ptr<FileNode> node = (*file)->node;
  open_files_.erase(descriptor);
  announce_if_gone(*node);
  return 0;
}

Result<std::size_t> OverlayFileSystem::read(int descriptor, std::span<char> into, std::int64_t position) {
  const auto found = open_file(descriptor);
  if (!found || !opens_for_reading((*found)->flags)) return std::unexpected(UV_EBADF);
  OpenFile& file = **found;
  const auto count = read_at(file, into, position < 0 ? file.position : position);
  if (count && position < 0) file.position += static_cast<std::int64_t>(*count);
  return count;
}

Result<std::size_t> OverlayFileSystem::read_at(OpenFile& file, std::span<char> into, std::int64_t position) {
  if (file.node->is_directory()) return std::unexpected(UV_EISDIR);
  if (const auto& contents = file.node->contents) {
    return contents->copy(into.data(), into.size(), std::min(static_cast<std::size_t>(position), contents->size()));
  }
  if (!file.real_descriptor) {
    const auto real = real_.open(file.node->origin, O_RDONLY, 0);
    if (!real) return std::unexpected(real.error());
    file.real_descriptor = *real;
  }
  return real_.read(*file.real_descriptor, into, position);
}

Result<std::size_t> OverlayFileSystem::write(int descriptor, std::span<const char> bytes, std::int64_t position) {
  const auto found = open_file(descriptor);
  if (!found || !opens_for_writing((*found)->flags)) return std::unexpected(UV_EBADF);
  OpenFile& file = **found;
  FileNode& node = *file.node;
  if (!node.is_file() || bytes.empty()) return bytes.size();

  const std::size_t size = node.status.st_size;
  auto start = static_cast<std::size_t>(position < 0 ? file.position : position);
  if ((file.flags & O_APPEND) != 0) start = size;
  const std::size_t end = start + bytes.size();
  if (const Status status = resize(node, std::max(size, end)); status < 0) return std::unexpected(status);
  node.contents->replace(start, bytes.size(), bytes.data(), bytes.size());
  if (position < 0) file.position = static_cast<std::int64_t>(end);
  return bytes.size();
}

Status OverlayFileSystem::truncate(int descriptor, std::int64_t size) {
  const auto file = open_file(descriptor);
  if (!file) return file.error();
  if (size < 0 || !opens_for_writing((*file)->flags) || !(*file)->node->is_file()) return UV_EINVAL;
  return resize(*(*file)->node, static_cast<std::size_t>(size));
}

Status OverlayFileSystem::flush(int descriptor) { return open_file(descriptor).error_or(0); }

Result<FileStatus> OverlayFileSystem::status(const std::string& path, Links links) {
  return look_at(path, links).transform([](const FileLocation& location) { return location.node->status; });
}

Result<FileStatus> OverlayFileSystem::status(int descriptor) {
  return open_file(descriptor).transform([](const OpenFile* file) { return file->node->status; });
}

Status OverlayFileSystem::change(const std::string& path, Links links, const FileAttributes& attributes) {
  const auto location = tree_.find(path, links);
  if (!location) return location.error();
  note_reached(*location->node, *location);
  apply(*location->node, attributes);
  return 0;
}

Status OverlayFileSystem::change(int descriptor, const FileAttributes& attributes) {
  const auto file = open_file(descriptor);
  if (file) apply(*(*file)->node, attributes);
  return file.error_or(0);
}

Status OverlayFileSystem::access(const std::string& path, int mode) {
  const auto location = look_at(path, Links::follow);
  if (!location) return location.error();
  return permits(*location->node, mode) ? 0 : UV_EACCES;
}

Result<std::vector<DirectoryEntry>> OverlayFileSystem::list(const std::string& path) {
  return tree_.find(path, Links::follow).and_then([&](const FileLocation& found) { return tree_.list(*found.node); });
}

Status OverlayFileSystem::make_directory(const std::string& path, int mode) {
  return add(path, make_node(S_IFDIR | masked(mode)));
}

Result<std::string> OverlayFileSystem::make_temporary_directory(const std::string& prefix) {
  tree_.touch(&nodes_made_, Access::read);
  while (true) {
    std::string path = prefix + temporary_suffix(nodes_made_);
    const Status status = make_directory(path, S_IRWXU);
    if (status == 0) return path;
    if (status != UV_EEXIST) return std::unexpected(status);
  }
}

Status OverlayFileSystem::remove_directory(const std::string& path) {
  const auto location = tree_.find(path, Links::keep);
  if (!location) return location.error();
  if (!location->directory) return UV_EINVAL;
  const Status status = check_empty(*location->node);
  return status < 0 ? status : remove_entry(*location);
}

Status OverlayFileSystem::unlink(const std::string& path) {
  const auto location = tree_.find(path, Links::keep);
  if (!location) return location.error();
  return location->node->is_directory() ? UV_EISDIR : remove_entry(*location);
}

Status OverlayFileSystem::rename(const std::string& from, const std::string& to) {
  const auto source = tree_.locate(from, Links::keep);
  if (!source) return source.error();
  const auto target = tree_.locate(to, Links::keep);
  if (!target) return target.error();
  if (!source->node) return UV_ENOENT;
  if (!source->node->is_directory() && to.ends_with('/')) return UV_ENOTDIR;
  if (!source->directory || !target->directory) return UV_EBUSY;
  if (source->node == target->node) return 0;
  if (is_within(target->path, source->path)) return UV_EINVAL;
  if (is_within(source->path, target->path)) return UV_ENOTEMPTY;

  Status status = permits(*source->directory, W_OK) ? 0 : UV_EACCES;
  if (target->node && source->node->is_directory()) status = check_empty(*target->node);
  if (target->node && !source->node->is_directory() && target->node->is_directory()) status = UV_EISDIR;
  if (status == 0) status = set_entry(*target, source->node);
  if (status == 0) status = set_entry(*source, nullptr);
  if (status < 0) return status;
  if (const std::string here = tree_.working_directory(); is_within(here, source->path)) {
    tree_.set_working_directory(target->path + here.substr(source->path.size()));
  }
  announce_entry(*source, *source->node, FileChange::moved_out);
  announce_entry(*target, *source->node, FileChange::moved_in);
  if (target->node) announce_links(*target->node);
  announce({.watched = source->node.get(), .change = FileChange::self_moved});
  if (target->node) announce_if_gone(*target->node);
  return 0;
}

Status OverlayFileSystem::copy(const std::string& from, const std::string& to, int flags) {
  const auto source = tree_.find(from, Links::follow);
  if (!source) return source.error();
  const auto contents = read_file(from, capacity);
  if (!contents) return contents.error();
  const auto mode = static_cast<int>(source->node->status.st_mode & permission_bits);
  const int exclusive = (flags & UV_FS_COPYFILE_EXCL) != 0 ? O_EXCL : 0;
  const auto descriptor = open(to, O_WRONLY | O_CREAT | exclusive, mode);
  if (!descriptor) return descriptor.error();
  // In libuv's order, which a watcher sees.
  truncate(*descriptor, 0);
  change(*descriptor, {.mode = mode, .owner = {}, .times = {}});
  const auto written = write(*descriptor, *contents, 0);
  close(*descriptor);
  return written.error_or(0);
}

Status OverlayFileSystem::link(const std::string& existing, const std::string& path) {
  const auto source = tree_.find(existing, Links::keep);
  if (!source) return source.error();
  return source->node->is_directory() ? UV_EPERM : add(path, source->node);
}

Status OverlayFileSystem::symlink(const std::string& target, const std::string& path) {
  if (target.empty()) return UV_ENOENT;
  auto node = make_node(S_IFLNK | S_IRWXU | S_IRWXG | S_IRWXO);
  node->contents = target;
  node->status.st_size = target.size();
  return add(path, std::move(node));
}

Result<std::string> OverlayFileSystem::read_link(const std::string& path) {
  const auto location = tree_.find(path, Links::keep);
  if (!location) return std::unexpected(location.error());
  if (!location->node->is_link()) return std::unexpected(UV_EINVAL);
  return location->node->contents.value_or("");
}

Result<std::string> OverlayFileSystem::real_path(const std::string& path) {
  return tree_.find(path, Links::follow).transform([](const FileLocation& location) { return location.path; });
}

Result<std::string> OverlayFileSystem::working_directory() { return tree_.working_directory(); }

Status OverlayFileSystem::change_directory(const std::string& path) {
  const auto location = tree_.find(path, Links::follow);
  if (!location) return location.error();
  if (!location->node->is_directory()) return UV_ENOTDIR;
  tree_.set_working_directory(location->path);
  return 0;
}

Result<OverlayFileSystem::OpenFile*> OverlayFileSystem::open_file(int descriptor) {
  const auto found = open_files_.find(descriptor);
  // Whether a descriptor is open can hang on any operation at all, since their numbers are used again.
  tree_.touch(&open_files_, found == open_files_.end() ? Access::write : Access::read);
  if (found == open_files_.end()) return std::unexpected(UV_EBADF);
  tree_.touch(&open_files_, Access::write, std::to_string(found->second.serial));
  tree_.touch(found->second.node.get(), Access::read);
  return &found->second;
}

Result<FileLocation> OverlayFileSystem::look_at(const std::string& path, Links links) {
  auto location = tree_.find(path, links);
  if (location) tree_.touch(location->node.get(), Access::read);
  return location;
}

Status OverlayFileSystem::resize(FileNode& node, std::size_t size) {
  tree_.touch(&node, Access::write);
  const std::size_t held = node.contents ? node.contents->size() : 0;
  if (size > capacity - (bytes_held_ - held)) return UV_ENOSPC;
  if (!node.contents) {
    auto original = size == 0 ? std::string() : real_.read_file(node.origin, capacity);
    if (!original) return original.error();
    node.contents = std::move(*original);
  }
  node.contents->resize(size);
  bytes_held_ = bytes_held_ - held + size;
  node.status.st_size = size;
  node.status.st_blocks = (size + block_size - 1) / block_size * (block_size / 512);
  node.status.st_mtim = node.status.st_ctim = now();
  announce_change(node, FileChange::contents);
  return 0;
}

void OverlayFileSystem::apply(FileNode& node, const FileAttributes& attributes) {
  tree_.touch(&node, Access::write);
  FileStatus& status = node.status;
  if (attributes.mode) {
    status.st_mode = (status.st_mode & S_IFMT) | (static_cast<std::uint64_t>(*attributes.mode) & permission_bits);
  }
  if (attributes.owner) {
    if (attributes.owner->user != static_cast<uv_uid_t>(-1)) status.st_uid = attributes.owner->user;
    if (attributes.owner->group != static_cast<uv_gid_t>(-1)) status.st_gid = attributes.owner->group;
  }
  if (attributes.times) {
    status.st_atim = to_timespec(attributes.times->accessed);
    status.st_mtim = to_timespec(attributes.times->modified);
  }
  status.st_ctim = now();
  announce_change(node, FileChange::metadata);
}

std::shared_ptr<FileNode> OverlayFileSystem::make_node(std::uint64_t mode) {
  tree_.touch(&nodes_made_, Access::add);
  auto node = std::make_shared<FileNode>();
  FileStatus& status = node->status;
  status.st_mode = mode;
  status.st_ino = first_inode + nodes_made_++;
  status.st_uid = geteuid();
  status.st_gid = getegid();
  status.st_blksize = block_size;
  status.st_atim = status.st_mtim = status.st_ctim = status.st_birthtim = now();
  if (node->is_file()) node->contents.emplace();
  if (node->is_directory()) {
    status.st_size = block_size;
    status.st_nlink = 1;  // Its own "." entry.
  }
  return node;
}

Status OverlayFileSystem::add(const std::string& path, std::shared_ptr<FileNode> node) {
  const auto location = tree_.locate(path, Links::keep);
  if (!location) return location.error();
  return location->node ? UV_EEXIST : create_entry(*location, std::move(node));
}

Status OverlayFileSystem::set_entry(const FileLocation& location, std::shared_ptr<FileNode> node) {
  FileNode& directory = *location.directory;
  tree_.touch(&directory, Access::add);
  if (!permits(directory, W_OK)) return UV_EACCES;
  tree_.touch(&directory, Access::write, location.name);
  for (const FileNode* linked : {node.get(), location.node.get()}) {
    if (linked != nullptr) tree_.touch(linked, Access::write);
  }
  if (node) ++node->status.st_nlink;
  if (node) note_reached(*node, location);
  if (location.node) --location.node->status.st_nlink;
  directory.entries[location.name] = std::move(node);
  directory.status.st_mtim = directory.status.st_ctim = now();
  return 0;
}

Status OverlayFileSystem::create_entry(const FileLocation& location, std::shared_ptr<FileNode> node) {
  const FileNode& created = *node;
  if (const Status status = set_entry(location, std::move(node)); status < 0) return status;
  announce_links(created);
  announce_entry(location, created, FileChange::created);
  return 0;
}

Status OverlayFileSystem::remove_entry(const FileLocation& location) {
  if (const Status status = set_entry(location, nullptr); status < 0) return status;
  if (location.node->is_directory()) {
    location.node->status.st_nlink = 0;
  } else {
    announce_links(*location.node);
  }
  announce_if_gone(*location.node);
  announce_entry(location, *location.node, FileChange::removed);
  return 0;
}

void OverlayFileSystem::announce(const FileNotice& notice) const {
  for (const auto& each : listeners_) {
    if (const auto listener = each.lock()) (*listener)(notice);
  }
}

void OverlayFileSystem::announce_entry(const FileLocation& location, const FileNode& node, FileChange change) const {
  announce({.watched = location.directory.get(),
            .change = change,
            .of_directory = node.is_directory(),
            .name = location.name});
}

void OverlayFileSystem::announce_change(const FileNode& node, FileChange change) const {
  announce_entry({.directory = node.directory.lock(), .name = node.name}, node, change);
  announce({.watched = &node, .change = change, .of_directory = node.is_directory()});
}

void OverlayFileSystem::announce_links(const FileNode& node) const {
  announce({.watched = &node, .change = FileChange::metadata, .of_directory = node.is_directory()});
}

// A file lives on for as long as it is open.
void OverlayFileSystem::announce_if_gone(const FileNode& node) const {
  const auto has_it_open = [&node](const auto& entry) { return entry.second.node.get() == &node; };
  if (node.status.st_nlink > 0 || std::ranges::any_of(open_files_, has_it_open)) return;
  announce({.watched = &node, .change = FileChange::self_removed});
  announce({.watched = &node, .change = FileChange::unwatched});
}

Status OverlayFileSystem::check_empty(const FileNode& directory) {
  const auto entries = tree_.list(directory);
  if (!entries) return entries.error();
  return entries->empty() ? 0 : UV_ENOTEMPTY;
}

uv_timespec_t OverlayFileSystem::now() const {
  const std::int64_t time = wall_clock_();
  return {static_cast<long>(time / nanoseconds_per_second), static_cast<long>(time % nanoseconds_per_second)};
}

}  // namespace phaseloop
