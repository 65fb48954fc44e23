#include "phases/browser/alarms.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace phaseloop::browser {

AlarmId Alarms::add(Moment deadline, Action ring, std::optional<Nanos> timeout, Nanos leeway) {
  const AlarmId id = add_for_timer(deadline, std::move(ring), timeout, leeway);
  by_id_.rbegin()->second->second.wait = timeline_.course().begin({.kind = Wait::Kind::unforeseeable});
  return id;
}

AlarmId Alarms::add_for_timer(Moment deadline, Action ring, std::optional<Nanos> timeout, Nanos leeway) {
  const AlarmId id = ++last_id_;
  by_id_.emplace_hint(by_id_.end(), id,
                      entries_.insert(deadline + leeway, Entry{id, timeout, std::move(ring), leeway}));
  return id;
}

void Alarms::cancel(AlarmId id) {
  const auto found = by_id_.extract(id);
  if (!found) return;
  timeline_.course().drop(found.mapped()->second.wait);
  entries_.erase(found.mapped());
}

void Alarms::clear() {
  by_id_.clear();
  entries_.clear();
}

std::optional<Moment> Alarms::first_deadline() const {
  if (entries_.empty()) return std::nullopt;
  return entries_.first_deadline() + -entries_.first().leeway;
}

void Alarms::ring_due(Moment now) {
  while (!entries_.empty() && timeline_.no_later(*first_deadline(), now)) ring(entries_.first().id);
}

std::vector<Alarms::Pending> Alarms::unblocked() const {
  std::vector<Pending> pending;
  Nanos shortest = std::numeric_limits<Nanos>::max();
  for (const auto& [id, entry] : by_id_) {
    const std::optional<Nanos> timeout = entry->second.timeout;
    if (timeout && *timeout >= shortest) continue;
    shortest = timeout.value_or(shortest);
    pending.push_back({.id = id, .deadline = entry->first});
  }
  std::ranges::stable_sort(pending, {}, [](const Pending& alarm) { return nanos_of(alarm.deadline); });
  return pending;
}

void Alarms::ring(AlarmId id) {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return;
  Action action = std::move(found->second->second.ring);
  cancel(id);
  action();
}

}  // namespace phaseloop::browser
