#include "phases/browser/posted_tasks.hpp"

#include <array>
#include <utility>

namespace phaseloop::browser {
namespace {

constexpr Nanos slowest_network_reply = 10'000 * millisecond;

StepKind step_kind_of(Source source) { return source == Source::posted_message ? StepKind::message : StepKind::task; }

}  // namespace

WorkId PostedTasks::post(const TaskKind& kind, Callback callback, Nanos delay) {
  const WorkId id = add({.kind = kind, .callback = std::move(callback)});
  if (delay > 0) {
    queue_after(id, delay);
  } else {
    queue_now(id, kind.source);
  }
  return id;
}

WorkId PostedTasks::await_reply(Reply reply, std::string_view label, Callback callback) {
  const ReplyCost& cost = dispatcher_.profile.cost_of(reply);
  const Source source = reply == Reply::history ? Source::history : Source::networking;
  const WorkId id = add({.kind = {.source = source, .label = label, .rule = Rule::web_reply},
                         .callback = std::move(callback),
                         .hops = cost.tasks - 1});
  dispatcher_.clock.charge_runtime(cost.request);
  if (cost.latency > 0) {
    queue_on_arrival(id, arrival_of(reply));
  } else {
    queue_now(id, source);
  }
  return id;
}

void PostedTasks::cancel(WorkId id) {
  const auto found = waiting_.extract(id);
  if (!found) return;
  if (const Task& task = found.mapped(); task.alarms != nullptr) task.alarms->cancel(task.alarm);
  timers_.clear(found.mapped().timer);
  dispatcher_.monitor.dropped(id);
}

void PostedTasks::move(WorkId id, const TaskKind& kind) {
  const auto found = waiting_.find(id);
  if (found != waiting_.end()) dispatcher_.tasks.move(id, std::exchange(found->second.kind, kind).source, kind.source);
}

WorkId PostedTasks::add(Task task) {
  const WorkId id = dispatcher_.announce(step_kind_of(task.kind.source), task.kind.label, task.kind.source);
  waiting_.emplace_hint(waiting_.end(), id, std::move(task));
  return id;
}

void PostedTasks::queue_now(WorkId id, Source source) {
  dispatcher_.post(source, [this, id] { run(id); }, id);
}

void PostedTasks::queue_after(WorkId id, Nanos delay) {
  Task& task = waiting_.at(id);
  if (timers_.runs_batches()) {
    task.timer = timers_.wait_in_batch(delay, [this, id] {
      const Source source = waiting_.at(id).kind.source;
      source == Source::timer ? run(id) : queue_now(id, source);
    });
    return;
  }
  const auto queue = [this, id] {
    dispatcher_.tasks.push_delayed(waiting_.at(id).kind.source, [this, id] { run(id); }, id);
  };
  task.alarms = &dispatcher_.deadlines;
  task.alarm = task.alarms->add(dispatcher_.timeline.read(PointKind::timer_set) + delay, queue, delay,
                                dispatcher_.profile.leeway);
}

void PostedTasks::queue_on_arrival(WorkId id, Moment arrival) {
  const auto queue = [this, id] { dispatcher_.tasks.push(waiting_.at(id).kind.source, [this, id] { run(id); }, id); };
  Task& task = waiting_.at(id);
  task.alarms = &dispatcher_.arrivals;
  task.alarm = task.alarms->add(arrival, queue);
}

// A real server can take any time at all, so its reply is a race whatever the jitter.
Moment PostedTasks::arrival_of(Reply reply) {
  static constexpr std::array prices{Price{}, Price{.jitter = 0, .delays = 1}};
  Timeline& timeline = dispatcher_.timeline;
  const Nanos latency = dispatcher_.profile.cost_of(reply).latency;
  if (reply != Reply::network) return timeline.place(PointKind::request, timeline.now(), latency, latency);
  const bool slow = dispatcher_.choose(PointKind::slow_network, prices) == 1;
  return slow ? timeline.place(PointKind::request, timeline.now(), slowest_network_reply, latency)
              : timeline.place(PointKind::request, timeline.now(), latency, 2 * millisecond);
}

void PostedTasks::run(WorkId id) {
  const auto found = waiting_.find(id);
  if (found == waiting_.end()) return;
  if (found->second.hops-- > 0) {
    queue_now(id, found->second.kind.source);
    return;
  }
  Task task = std::move(waiting_.extract(found).mapped());
  dispatcher_.call({.kind = step_kind_of(task.kind.source), .id = id, .rule = task.kind.rule}, task.callback);
}

}  // namespace phaseloop::browser
