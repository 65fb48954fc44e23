#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "phases/browser/dispatcher.hpp"
#include "phases/browser/rendering.hpp"
#include "phases/browser/timers.hpp"

namespace phaseloop::browser {

struct IdleDeadline {
  // On the script's clock.
  Nanos ends_at = 0;
  bool did_timeout = false;
};

using IdleCallback = Function<Completion(IdleDeadline)>;

// requestIdleCallback: https://w3c.github.io/requestidlecallback/#processing.
class IdlePeriods {
 public:
  using Id = std::uint32_t;

  IdlePeriods(Dispatcher& dispatcher, Timers& timers, const Rendering& rendering)
      : dispatcher_(dispatcher), timers_(timers), rendering_(rendering) {}

  // A timeout of zero is none.
  Id request(Nanos timeout, IdleCallback callback);
  void cancel(Id id);
  void drop_all() { waiting_.clear(); }
  void set_hidden(bool hidden) { hidden_ = hidden; }

  [[nodiscard]] bool has_requests() const { return !waiting_.empty(); }
  // Call when no task is runnable. Starts an idle period if need be, and says whether a callback may run in it.
  bool has_time();
  void run_next();
  // When `has_time` is next worth asking, unless some task runs first.
  [[nodiscard]] std::optional<Moment> resumes_at() const { return waiting_.empty() ? std::nullopt : rests_until_; }

 private:
  struct Request {
    WorkId work = no_work_id;
    std::uint64_t turn = 0;
    // Its timeout is one or the other.
    AlarmId timeout = no_alarm;
    Timers::Id timer = 0;
    IdleCallback callback;
  };

  [[nodiscard]] bool period_has_callbacks() const {
    return !waiting_.empty() && waiting_.begin()->first <= newest_in_period_;
  }
  bool start_period(Moment now);
  bool is_worth_starting(Moment now, Moment deadline);
  void run(Id id, IdleDeadline deadline);

  Dispatcher& dispatcher_;
  Timers& timers_;
  const Rendering& rendering_;
  std::map<Id, Request> waiting_;
  Id last_id_ = 0;
  Id newest_in_period_ = 0;
  Moment period_ends_;
  std::uint64_t frames_before_period_ = 0;
  std::optional<Moment> rests_until_;
  bool hidden_ = false;
};

}  // namespace phaseloop::browser
