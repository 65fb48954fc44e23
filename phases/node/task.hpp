#pragma once

#include <cstdint>

#include "core/loop/intrusive_list.hpp"
#include "core/loop/program.hpp"
#include "core/loop/time.hpp"
#include "core/schedule/course.hpp"

namespace phaseloop::node {

// A callback that waits in one of the loop's lists. The program makes it and keeps it where it likes,
// so queueing one allocates nothing; the loop retains it for as long as it waits or runs.
class Task : public ListLink {
 public:
  virtual Completion run() = 0;
  virtual void retain() = 0;
  virtual void release() = 0;

  // Whether it has yet to run, or to run again.
  [[nodiscard]] bool is_active() const { return active_; }
  [[nodiscard]] bool is_referenced() const { return referenced_; }
  [[nodiscard]] WorkId id() const { return id_; }

 protected:
  Task() = default;
  ~Task() = default;

 private:
  friend class CheckPhase;
  friend class TimersPhase;

  WorkId id_ = no_work_id;
  bool active_ = false;
  bool referenced_ = true;
};

class Immediate : public Task {
 protected:
  ~Immediate() = default;
};

class Timer : public Task {
 public:
  static constexpr double longest_delay = 2147483647;

  // Anything outside 1 to `longest_delay` milliseconds means 1.
  Timer(double delay, bool repeats)
      : delay_(delay >= 1 && delay <= longest_delay ? delay : 1), under_floor_(!(delay >= 1)), repeats_(repeats) {}

  [[nodiscard]] double delay() const { return delay_; }
  [[nodiscard]] Millis whole_delay() const { return static_cast<Millis>(delay_); }
  [[nodiscard]] bool repeats() const { return repeats_; }
  void set_repeats(bool repeats) { repeats_ = repeats; }
  [[nodiscard]] bool was_cleared() const { return cleared_; }
  [[nodiscard]] Instant started() const { return started_; }

 protected:
  ~Timer() = default;

 private:
  friend class TimersPhase;

  double delay_;
  Instant started_;
  WaitId wait_ = no_wait;
  bool under_floor_;
  bool repeats_;
  bool cleared_ = false;
};

// Keeps a task alive while the loop still looks at it.
class Retained {
 public:
  explicit Retained(Task& task) : task_(task) { task_.retain(); }
  Retained(const Retained&) = delete;
  Retained& operator=(const Retained&) = delete;
  ~Retained() { task_.release(); }

 private:
  Task& task_;
};

}  // namespace phaseloop::node
