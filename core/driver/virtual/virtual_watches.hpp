#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/driver/virtual/overlay_file_system.hpp"
#include "core/driver/virtual/virtual_driver.hpp"

namespace phaseloop {

// One loop's inotify descriptor, on the overlay. The kernel queues the events of all its watches together, and drops
// one that repeats the last unread one. libuv reads until none is left.
class VirtualWatches final : public Watcher {
 public:
  VirtualWatches(VirtualDriver& driver, OverlayFileSystem& files);

  Result<std::unique_ptr<PathWatch>> watch_path(const std::string& path, PathListener listener);
  [[nodiscard]] std::uint64_t events_so_far() const { return events_; }
  using Watcher::is_registered;
  void drop_work() { watched_.clear(); }

 private:
  class Handle;

  // Watches of one node share the name that the first of them gave it.
  struct Watched {
    std::shared_ptr<const FileNode> node;
    std::string name;
    std::map<std::uint64_t, std::shared_ptr<PathListener>> listeners;
  };

  void hear(const FileNotice& notice);
  void queue(const FileNotice& notice);
  [[nodiscard]] unsigned readiness() const override;
  void on_events(unsigned events) override;
  void deliver(const FileNotice& notice);

  VirtualDriver& driver_;
  OverlayFileSystem& files_;
  std::shared_ptr<OverlayFileSystem::NoticeListener> hearing_;
  std::map<const FileNode*, Watched> watched_;
  std::vector<FileNotice> unread_;
  std::uint64_t handles_made_ = 0;
  std::uint64_t events_ = 0;
};

}  // namespace phaseloop
