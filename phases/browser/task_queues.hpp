#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "core/loop/program.hpp"

namespace phaseloop::browser {

// https://html.spec.whatwg.org/#task-source, and the scheduler's priorities.
enum class Source : std::uint8_t {
  input,
  rendering,
  timer,
  posted_message,
  port,
  dom,
  networking,
  history,
  user_blocking_continuation,
  user_blocking,
  user_visible_continuation,
  user_visible,
  background_continuation,
  background,
  count,
};

// As traces name it.
std::string_view queue_name_of(Source source);

// Higher goes first. Browsers give most sources the same rank, so that their tasks run in the order queued.
int rank_of(Source source);
inline constexpr int normal_rank = 2;
inline bool is_scheduler_source(Source source) { return source >= Source::user_blocking_continuation; }

// One queue for each source. Order holds within a queue; which queue is served is the agent's choice.
class TaskQueues {
 public:
  // `id` is for `move`, and may be absent.
  void push(Source source, Action task, WorkId id = no_work_id);
  // The same for a task that has waited for its time to come.
  void push_delayed(Source source, Action task, WorkId id = no_work_id);
  // The task keeps its age.
  void move(WorkId id, Source from, Source to);
  Action take(Source source, std::size_t position = 0);
  void clear();

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t size_of(Source source) const { return queues_.at(index_of(source)).size(); }
  // The source of the oldest task among those of the highest rank.
  [[nodiscard]] std::optional<Source> first_in_line() const;
  // Whether the next task of `first` was queued before that of `second`.
  [[nodiscard]] bool is_older(Source first, Source second) const;
  [[nodiscard]] std::vector<Source> waiting_sources() const;

  struct Place {
    Source source = Source::dom;
    std::size_t position = 0;
  };
  // If the next task of `source` is a delayed one: the oldest of the same rank that is not.
  [[nodiscard]] std::optional<Place> undelayed_behind(Source source) const;

 private:
  struct Entry {
    std::uint64_t age = 0;
    WorkId id = no_work_id;
    Action run;
    bool delayed = false;
  };

  static std::size_t index_of(Source source) { return static_cast<std::size_t>(source); }

  std::array<std::deque<Entry>, static_cast<std::size_t>(Source::count)> queues_;
  std::uint64_t queued_ = 0;
  std::size_t size_ = 0;
  std::size_t delayed_ = 0;
};

}  // namespace phaseloop::browser
