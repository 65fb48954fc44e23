#include "phases/node/file_polls.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::node {

FilePolls::Id FilePolls::open(Millis interval, Action look) {
  // A course has no place for a wait that is neither a timer nor a request.
  dispatcher_.chooser.abandon_course();
  polls_[++last_id_] = {.interval = interval, .look = std::move(look), .looked_at = dispatcher_.clock.loop_time()};
  return last_id_;
}

void FilePolls::rest(Id id) {
  Poll& poll = polls_.at(id);
  Instant due = poll.looked_at + poll.interval;
  while (dispatcher_.chooser.no_later(due, dispatcher_.clock.loop_time())) due = due + poll.interval;
  poll.place = by_deadline_.insert({.instant = due}, id);
}

void FilePolls::close(Id id) {
  if (const auto place = polls_.extract(id).mapped().place) by_deadline_.erase(*place);
}

void FilePolls::run(Instant now, std::optional<Instant> rival) {
  while (!by_deadline_.empty() && !dispatcher_.monitor.stopped()) {
    const Instant due = by_deadline_.first_deadline().instant;
    if (!dispatcher_.chooser.no_later(due, now) || (rival && dispatcher_.chooser.no_later(*rival, due))) return;
    Poll& poll = polls_.at(by_deadline_.first());
    if (const auto place = std::exchange(poll.place, std::nullopt)) by_deadline_.erase(*place);
    poll.looked_at = dispatcher_.clock.loop_time();
    poll.look();
  }
}

std::optional<Instant> FilePolls::next_deadline(std::optional<Instant> other) const {
  if (by_deadline_.empty()) return other;
  const Instant own = by_deadline_.first_deadline().instant;
  return other && dispatcher_.chooser.no_later(*other, own) ? other : own;
}

bool FilePolls::keeps_loop_alive() const {
  return std::ranges::any_of(polls_, [](const auto& entry) { return entry.second.referenced; });
}

void FilePolls::drop_all() {
  by_deadline_.clear();
  polls_.clear();
}

}  // namespace phaseloop::node
