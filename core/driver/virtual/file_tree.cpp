#include "core/driver/virtual/file_tree.hpp"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "core/driver/virtual/virtual_clock.hpp"
#include "core/loop/hash.hpp"

namespace phaseloop {
namespace {

constexpr std::string_view temporary_folder = "/tmp";

constexpr int max_links_followed = 40;

// Whatever a run writes must be newer than what is on disk. All times from 30 days before the virtual date onwards are
// squeezed into those days, which keeps their order.
uv_timespec_t before_virtual_date(uv_timespec_t time) {
  constexpr std::int64_t nanos_per_second = 1'000'000'000;
  constexpr std::int64_t window = std::int64_t{30} * 24 * 60 * 60;
  constexpr std::int64_t window_start = (virtual_epoch / nanos_per_second) - window;
  if (time.tv_sec < window_start) return time;
  const double into = static_cast<double>(time.tv_sec - window_start) + (static_cast<double>(time.tv_nsec) / 1e9);
  const auto squeezed = static_cast<std::int64_t>(into / (into + window) * window * 1e9);
  return {static_cast<long>(window_start + (squeezed / nanos_per_second)),
          static_cast<long>(squeezed % nanos_per_second)};
}

std::string join_path(const std::string& directory, const std::string& name) {
  return directory == "/" ? directory + name : directory + '/' + name;
}

// Puts the names in `path` on a stack, with the first on top.
void push_names(std::string_view path, std::vector<std::string>& stack) {
  while (!path.empty()) {
    const std::size_t slash = path.rfind('/');
    const std::size_t start = slash == std::string_view::npos ? 0 : slash + 1;
    if (start < path.size()) stack.emplace_back(path.substr(start));
    path = path.substr(0, start == 0 ? 0 : slash);
  }
}

uv_dirent_type_t entry_type(const FileNode& node) {
  if (node.is_file()) return UV_DIRENT_FILE;
  if (node.is_directory()) return UV_DIRENT_DIR;
  return node.is_link() ? UV_DIRENT_LINK : UV_DIRENT_UNKNOWN;
}

}  // namespace

bool is_within(std::string_view path, std::string_view directory) {
  if (!path.starts_with(directory)) return false;
  return directory == "/" || path.size() == directory.size() || path[directory.size()] == '/';
}

FileTree::FileTree(FileSystem& real, const std::string& root, TouchListener on_touch)
    : real_(real),
      on_touch_(std::move(on_touch)),
      confinement_(root.empty() ? "/" : real.real_path(root).value_or(root)) {}

void FileTree::touch(const void* part, Access access, std::string_view name) const {
  if (on_touch_) on_touch_(fold_hash(std::hash<const void*>{}(part), std::hash<std::string_view>{}(name)), access);
}

void FileTree::set_working_directory(std::string path) {
  touch(&working_directory_, Access::write);
  working_directory_ = std::move(path);
}

const std::string& FileTree::working_directory() {
  touch(&working_directory_, Access::read);
  if (working_directory_.empty()) working_directory_ = real_.working_directory().value_or("/");
  return working_directory_;
}

Result<FileLocation> FileTree::locate(std::string_view path, Links links) {
  if (path.empty()) return std::unexpected(UV_ENOENT);
  if (!top_) {
    auto top = mirror("/");
    if (!top) return std::unexpected(top.error());
    top_ = std::move(*top);
  }
  const bool wants_directory = path.ends_with('/');
  std::vector<std::string> names;
  push_names(path, names);
  if (!path.starts_with('/')) push_names(working_directory(), names);

  std::vector<FileLocation> trail{{.directory = nullptr, .name = "", .node = top_, .path = "/"}};
  for (int followed = 0; !names.empty();) {
    std::string name = std::move(names.back());
    names.pop_back();
    const std::shared_ptr<FileNode> directory = trail.back().node;
    if (!directory) return std::unexpected(UV_ENOENT);
    if (!directory->is_directory()) return std::unexpected(UV_ENOTDIR);
    if (name == "." || name == "..") {
      if (name == ".." && trail.size() > 1) trail.pop_back();
      trail.back().directory = nullptr;
      continue;
    }
    const auto node = entry(*directory, name);
    if (!node) return std::unexpected(node.error());
    if (*node && (*node)->is_link() && (links == Links::follow || wants_directory || !names.empty())) {
      if (++followed > max_links_followed) return std::unexpected(UV_ELOOP);
      const std::string target = (*node)->contents.value_or("");
      if (target.starts_with('/')) trail.resize(1);
      push_names(target, names);
      continue;
    }
    std::string full_path = join_path(trail.back().path, name);
    trail.emplace_back(directory, std::move(name), *node, std::move(full_path));
  }
  if (wants_directory && trail.back().node && !trail.back().node->is_directory()) return std::unexpected(UV_ENOTDIR);
  return std::move(trail.back());
}

Result<FileLocation> FileTree::find(std::string_view path, Links links) {
  auto location = locate(path, links);
  if (location && !location->node) return std::unexpected(UV_ENOENT);
  return location;
}

Result<std::vector<DirectoryEntry>> FileTree::list(const FileNode& directory) {
  if (!directory.is_directory()) return std::unexpected(UV_ENOTDIR);
  touch(&directory, Access::read);
  Result<std::vector<DirectoryEntry>> listed;
  if (!directory.origin.empty()) listed = real_.list(directory.origin);
  if (!listed) return listed;

  std::erase_if(*listed, [&](const DirectoryEntry& real) {
    return directory.entries.contains(real.name) || !is_visible(join_path(directory.origin, real.name));
  });
  for (const auto& [name, node] : directory.entries) {
    if (node) listed->emplace_back(name, entry_type(*node));
  }
  std::ranges::sort(*listed, {}, &DirectoryEntry::name);
  return listed;
}

Result<std::shared_ptr<FileNode>> FileTree::entry(FileNode& directory, const std::string& name) {
  if (name.size() > NAME_MAX) return std::unexpected(UV_ENAMETOOLONG);
  touch(&directory, Access::read, name);
  if (const auto known = directory.entries.find(name); known != directory.entries.end()) return known->second;
  if (directory.origin.empty()) return nullptr;

  const std::string origin = join_path(directory.origin, name);
  // A confined script finds this folder empty, so that it can make files of its own there.
  if (directory.origin == temporary_folder && !is_visible(origin)) return nullptr;
  auto node = mirror(origin);
  if (node) directory.entries.emplace(name, *node);
  return node || node.error() != UV_ENOENT ? node : nullptr;
}

Result<std::shared_ptr<FileNode>> FileTree::mirror(const std::string& origin) {
  if (!is_visible(origin)) return std::unexpected(UV_EACCES);
  const auto status = real_.status(origin, Links::keep);
  if (!status) return std::unexpected(status.error());

  auto node = std::make_shared<FileNode>();
  if (S_ISREG(status->st_mode) && status->st_nlink > 1) {
    const auto [known, is_new] = linked_files_.try_emplace({status->st_dev, status->st_ino}, node);
    if (!is_new) return known->second;
  }
  node->status = *status;
  node->origin = origin;
  for (uv_timespec_t* time : {&node->status.st_mtim, &node->status.st_ctim, &node->status.st_birthtim}) {
    *time = before_virtual_date(*time);
  }
  // Reading a real file moves its access time, which would make one run differ from the next.
  node->status.st_atim = node->status.st_mtim;
  if (node->is_link()) node->contents = real_.read_link(origin).value_or("");
  return node;
}

bool FileTree::is_visible(const std::string& origin) const {
  return origin == temporary_folder || is_within(origin, confinement_) || is_within(confinement_, origin);
}

}  // namespace phaseloop
