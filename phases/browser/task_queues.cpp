#include "phases/browser/task_queues.hpp"

#include <algorithm>
#include <utility>

namespace phaseloop::browser {

std::string_view queue_name_of(Source source) {
  static constexpr auto names =
      std::to_array<std::string_view>({"task:input", "frame", "timers", "task:message", "task:port", "task:dom",
                                       "task:networking", "task:history", "task:user-blocking", "task:user-blocking",
                                       "task:user-visible", "task:user-visible", "task:background", "task:background"});
  static_assert(names.size() == static_cast<std::size_t>(Source::count));
  return names.at(static_cast<std::size_t>(source));
}

int rank_of(Source source) {
  switch (source) {
    case Source::input:
      return normal_rank + 4;
    case Source::user_blocking_continuation:
      return normal_rank + 3;
    case Source::user_blocking:
      return normal_rank + 2;
    case Source::user_visible_continuation:
      return normal_rank + 1;
    case Source::background_continuation:
      return normal_rank - 1;
    case Source::background:
      return normal_rank - 2;
    default:
      return normal_rank;
  }
}

void TaskQueues::push(Source source, Action task, WorkId id) {
  queues_.at(index_of(source)).push_back({.age = ++queued_, .id = id, .run = std::move(task)});
  ++size_;
}

void TaskQueues::push_delayed(Source source, Action task, WorkId id) {
  push(source, std::move(task), id);
  queues_.at(index_of(source)).back().delayed = true;
  ++delayed_;
}

void TaskQueues::move(WorkId id, Source from, Source to) {
  auto& old_queue = queues_.at(index_of(from));
  const auto found = std::ranges::find(old_queue, id, &Entry::id);
  if (found == old_queue.end()) return;
  Entry entry = std::move(*found);
  old_queue.erase(found);
  auto& new_queue = queues_.at(index_of(to));
  const auto place = std::ranges::upper_bound(new_queue, entry.age, {}, &Entry::age);
  new_queue.insert(place, std::move(entry));
}

Action TaskQueues::take(Source source, std::size_t position) {
  auto& queue = queues_.at(index_of(source));
  Action task = std::move(queue[position].run);
  if (queue[position].delayed) --delayed_;
  queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(position));
  --size_;
  return task;
}

void TaskQueues::clear() {
  for (auto& queue : queues_) queue.clear();
  size_ = delayed_ = 0;
}

std::optional<Source> TaskQueues::first_in_line() const {
  std::optional<Source> first;
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    if (queues_.at(index).empty()) continue;
    const auto source = static_cast<Source>(index);
    const int lead = first ? rank_of(source) - rank_of(*first) : 1;
    if (!first || lead > 0 || (lead == 0 && is_older(source, *first))) first = source;
  }
  return first;
}

std::optional<TaskQueues::Place> TaskQueues::undelayed_behind(Source source) const {
  if (delayed_ == size_ || !queues_.at(index_of(source)).front().delayed) return std::nullopt;
  std::optional<Place> oldest;
  std::uint64_t its_age = 0;
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    if (rank_of(static_cast<Source>(index)) != rank_of(source)) continue;
    const auto& queue = queues_.at(index);
    const auto found = std::ranges::find(queue, false, &Entry::delayed);
    if (found == queue.end() || (oldest && found->age > its_age)) continue;
    oldest = {.source = static_cast<Source>(index), .position = static_cast<std::size_t>(found - queue.begin())};
    its_age = found->age;
  }
  return oldest;
}

bool TaskQueues::is_older(Source first, Source second) const {
  return queues_.at(index_of(first)).front().age < queues_.at(index_of(second)).front().age;
}

std::vector<Source> TaskQueues::waiting_sources() const {
  std::vector<Source> sources;
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    if (!queues_.at(index).empty()) sources.push_back(static_cast<Source>(index));
  }
  std::ranges::sort(sources, [this](Source first, Source second) { return is_older(first, second); });
  return sources;
}

}  // namespace phaseloop::browser
