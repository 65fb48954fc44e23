#include "core/driver/virtual/poll_set.hpp"

#include <poll.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "core/driver/virtual/virtual_driver.hpp"

namespace phaseloop {
namespace {

// Errors and hang-ups are reported whatever was asked for.
unsigned reportable(unsigned wanted) { return wanted == 0 ? 0 : wanted | POLLERR | POLLHUP; }

void append_once(std::vector<std::uint64_t>& ids, std::uint64_t id) {
  if (!std::ranges::contains(ids, id)) ids.push_back(id);
}

}  // namespace

Watcher::Watcher(PollSet& set) : set_(set), id_(++set.watchers_made_) { set_.watchers_[id_] = this; }

Watcher::~Watcher() {
  keep_loop_alive(false);
  set_.watchers_.erase(id_);
}

void Watcher::watch(unsigned events) {
  wanted_ |= events;
  if (wanted_ != registered_) append_once(set_.changed_, id_);
}

void Watcher::unwatch(unsigned events) {
  wanted_ &= ~events;
  if (wanted_ != 0) return watch(0);
  registered_ = 0;
  std::erase(set_.changed_, id_);
}

void Watcher::notify() {
  if ((readiness() & reportable(registered_)) == 0) return;
  append_once(set_.ready_, id_);
  // An empty post marks the moment, which places the sockets before or behind the pool.
  if (set_.events_of(id_) != 0) set_.driver_.post([] {});
}

void Watcher::feed() {
  if (std::exchange(fed_, true)) return;
  set_.phases_->run_when_pending([&set = set_, id = id_] {
    Watcher* watcher = set.find(id);
    if (watcher == nullptr || watcher->closed_) return;
    watcher->fed_ = false;
    watcher->on_events(POLLOUT);
  });
}

void Watcher::close_watcher(Action closed) {
  closed_ = true;
  unwatch(wanted_);
  keep_loop_alive(false);
  set_.phases_->run_when_closing([&set = set_, id = id_, closed = std::move(closed)]() mutable {
    if (set.find(id) != nullptr) closed();
  });
}

void Watcher::keep_loop_alive(bool alive) {
  alive = alive && !closed_;
  if (std::exchange(holds_loop_, alive) == alive) return;
  alive ? set_.driver_.hold_loop() : set_.driver_.release_loop();
}

std::size_t PollSet::post_ready(const Watcher* loose) {
  for (const std::uint64_t id : std::exchange(changed_, {})) {
    if (Watcher* watcher = find(id)) watcher->registered_ = watcher->wanted_;
    append_once(ready_, id);
  }
  const auto is_ready = [&](std::uint64_t id) { return events_of(id) != 0; };
  const std::size_t ahead = std::exchange(ahead_of_wakeup_, std::nullopt).value_or(ready_.size());
  const auto behind = static_cast<std::size_t>(std::ranges::count_if(ready_ | std::views::drop(ahead), is_ready));
  std::erase_if(ready_, std::not_fn(is_ready));
  if (loose != nullptr) choose_place_of(loose->id_);
  for (const std::uint64_t id : ready_) {
    driver_.post([this, id, events = events_of(id)] {
      // An earlier callback of this poll may have lost interest in it.
      Watcher* watcher = find(id);
      const unsigned left = watcher == nullptr ? 0 : events & reportable(watcher->wanted_);
      if (left != 0) watcher->on_events(left);
    });
  }
  return behind;
}

void PollSet::choose_place_of(std::uint64_t id) {
  const auto typical = static_cast<std::size_t>(std::ranges::find(ready_, id) - ready_.begin());
  const std::size_t places = ready_.size();
  if (typical == places || places < 2) return;
  const std::size_t place = (typical + driver_.chooser().choose_among(PointKind::file_event, places)) % places;
  std::erase(ready_, id);
  ready_.insert(ready_.begin() + static_cast<std::ptrdiff_t>(place), id);
}

bool PollSet::any_ready() const {
  const auto is_ready = [&](std::uint64_t id) { return events_of(id) != 0; };
  return std::ranges::any_of(changed_, is_ready) || std::ranges::any_of(ready_, is_ready);
}

Watcher* PollSet::find(std::uint64_t id) const {
  const auto found = watchers_.find(id);
  return found == watchers_.end() ? nullptr : found->second;
}

unsigned PollSet::events_of(std::uint64_t id) const {
  const Watcher* watcher = find(id);
  return watcher == nullptr ? 0 : watcher->readiness() & reportable(watcher->wanted_);
}

}  // namespace phaseloop
