#pragma once

#include <map>
#include <string_view>

#include "phases/browser/dispatcher.hpp"
#include "phases/browser/timers.hpp"

namespace phaseloop::browser {

struct TaskKind {
  Source source = Source::dom;
  // For the trace. It must outlive the run.
  std::string_view label;
  Rule rule = Rule::web_task;
};

// The tasks that web APIs queue, each of which is one callback: at once, after a delay, or when a reply comes.
class PostedTasks {
 public:
  PostedTasks(Dispatcher& dispatcher, Timers& timers) : dispatcher_(dispatcher), timers_(timers) {}

  WorkId post(const TaskKind& kind, Callback callback, Nanos delay = 0);
  WorkId await_reply(Reply reply, std::string_view label, Callback callback);
  void cancel(WorkId id);
  void move(WorkId id, const TaskKind& kind);
  void drop_all() { waiting_.clear(); }

 private:
  struct Task {
    TaskKind kind;
    Callback callback;
    // How often it has yet to go round the queue before it runs.
    int hops = 0;
    Alarms* alarms = nullptr;
    AlarmId alarm = no_alarm;
    Timers::Id timer = 0;
  };

  WorkId add(Task task);
  void queue_now(WorkId id, Source source);
  void queue_after(WorkId id, Nanos delay);
  void queue_on_arrival(WorkId id, Moment arrival);
  Moment arrival_of(Reply reply);
  void run(WorkId id);

  Dispatcher& dispatcher_;
  Timers& timers_;
  std::map<WorkId, Task> waiting_;
};

}  // namespace phaseloop::browser
