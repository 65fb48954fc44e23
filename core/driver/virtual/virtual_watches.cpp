#include "core/driver/virtual/virtual_watches.hpp"

#include <poll.h>

#include <utility>

namespace phaseloop {

class VirtualWatches::Handle final : public PathWatch {
 public:
  Handle(VirtualWatches& watches, const FileNode* node, std::uint64_t id) : watches_(watches), node_(node), id_(id) {
    set_referenced(true);
  }
  ~Handle() override {
    set_referenced(false);
    const auto watched = watches_.watched_.find(node_);
    if (watched == watches_.watched_.end()) return;
    watched->second.listeners.erase(id_);
    if (!watched->second.listeners.empty()) return;
    watches_.watched_.erase(watched);
    // A later watch of the same node has another number, and does not get these.
    std::erase_if(watches_.unread_, [this](const FileNotice& notice) { return notice.watched == node_; });
  }

  void set_referenced(bool referenced) override {
    if (std::exchange(referenced_, referenced) == referenced) return;
    referenced ? watches_.driver_.hold_loop() : watches_.driver_.release_loop();
  }

 private:
  VirtualWatches& watches_;
  const FileNode* node_;
  std::uint64_t id_;
  bool referenced_ = false;
};

VirtualWatches::VirtualWatches(VirtualDriver& driver, OverlayFileSystem& files)
    : Watcher(driver.poll_set()),
      driver_(driver),
      files_(files),
      hearing_(
          std::make_shared<OverlayFileSystem::NoticeListener>([this](const FileNotice& notice) { hear(notice); })) {
  files.add_listener(hearing_);
  watch(POLLIN);
  driver.requests().note_watched();
}

Result<std::unique_ptr<PathWatch>> VirtualWatches::watch_path(const std::string& path, PathListener listener) {
  driver_.catch_up();
  const auto node = files_.node_to_watch(path);
  if (!node) return std::unexpected(node.error());
  Watched& watched =
      watched_.try_emplace(node->get(), Watched{.node = *node, .name = path.substr(path.rfind('/') + 1)}).first->second;
  watched.listeners[++handles_made_] = std::make_shared<PathListener>(std::move(listener));
  return std::make_unique<Handle>(*this, node->get(), handles_made_);
}

void VirtualWatches::hear(const FileNotice& notice) {
  if (!watched_.contains(notice.watched)) return;
  VirtualDriver& writer = driver_.user_of_files();
  if (&writer == &driver_) return queue(notice);
  driver_.receive({.sent = writer.clock().present(), .channel = this, .arrived = [this, notice](FineInstant /*when*/) {
                     queue(notice);
                   }});
}

void VirtualWatches::queue(const FileNotice& notice) {
  if (!unread_.empty() && unread_.back() == notice) return;
  ++events_;
  unread_.push_back(notice);
  notify();
}

unsigned VirtualWatches::readiness() const { return unread_.empty() ? 0 : POLLIN; }

void VirtualWatches::on_events(unsigned /*events*/) {
  while (!driver_.monitor().stopped() && !watched_.empty()) {
    // The pool goes on working while the loop is busy here.
    driver_.catch_up();
    if (unread_.empty()) break;
    for (const FileNotice& notice : std::exchange(unread_, {})) deliver(notice);
  }
}

void VirtualWatches::deliver(const FileNotice& notice) {
  // libuv takes any flag but these two for a rename, even the one that marks a directory.
  const bool renamed =
      notice.of_directory || (notice.change != FileChange::contents && notice.change != FileChange::metadata);
  const std::uint64_t newest = handles_made_;
  // A listener may close any watch, or open one, which does not get this event.
  for (std::uint64_t served = 0; watched_.contains(notice.watched);) {
    const Watched& watched = watched_.at(notice.watched);
    const auto next = watched.listeners.upper_bound(served);
    if (next == watched.listeners.end() || next->first > newest) return;
    served = next->first;
    const std::shared_ptr<PathListener> listener = next->second;
    (*listener)({.renamed = renamed, .name = notice.name.empty() ? watched.name : notice.name});
  }
}

}  // namespace phaseloop
