#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "phases/node/check.hpp"
#include "phases/node/close.hpp"
#include "phases/node/dispatcher.hpp"
#include "phases/node/file_polls.hpp"
#include "phases/node/idle_prepare.hpp"
#include "phases/node/libuv_turns.hpp"
#include "phases/node/pending.hpp"
#include "phases/node/poll.hpp"
#include "phases/node/timers.hpp"

namespace phaseloop::node {

// Node's event loop, on libuv. The driver and the program must outlive it. Not thread-safe.
class Loop final {
 public:
  Loop(Driver& driver, Program& program, const Profile& profile);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  // The main script and its drain.
  void run_main(Callback script);
  // Turns until nothing keeps the loop alive, calls `before_exit`, and starts over if that revived it.
  void run(Callback before_exit = {});
  // The same, a part at a time. Says whether more is to come.
  bool advance(Callback& before_exit);
  // For a loop that takes turns with others: from now on each part ends after a timers phase.
  void take_turns() { libuv_.pause_in_each_turn(); }
  // How long the next part's poll may block.
  [[nodiscard]] PollLimit coming_poll() const;
  // The exit listeners and their jobs.
  void run_exit(Callback listeners);

  // For C++ callers. The result may be dropped, or kept to pass to timers() or check().
  std::shared_ptr<Timer> set_timeout(double delay, Callback callback);
  std::shared_ptr<Timer> set_interval(double period, Callback callback);
  std::shared_ptr<Immediate> set_immediate(Callback callback);

  // One trip to the pool: `work` runs there, and `done` in a poll phase, with a drain after it.
  void submit(std::string_view label, Action work, Callback done, Nanos computation = 0, bool slow = false) {
    poll_.submit(label, std::move(work), std::move(done), computation, slow);
  }
  // Runs `action` in the next pending pass, or when a handle closed now would hear of it. To enter
  // the program, an action calls run_callback.
  void defer(Action action) { pending_.defer(std::move(action)); }
  void close(Action closed) { close_.close(std::move(closed)); }
  // Enters the program from poll, pending or close, and drains after it. `id` is from Monitor::queue.
  void run_callback(StepKind kind, WorkId id, Callback callback);

  TimersPhase& timers() { return *timers_; }
  FilePolls& file_polls() { return file_polls_; }
  CheckPhase& check() { return check_; }
  Checkpoint& checkpoint() { return dispatcher_.checkpoint; }
  [[nodiscard]] Driver& driver() const { return dispatcher_.driver; }
  [[nodiscard]] const Profile& profile() const { return dispatcher_.profile; }

  // Calls `observer` as each phase begins, with no drain after it.
  void observe_phases(PhaseObserver observer) { dispatcher_.phase_observer = std::move(observer); }
  // The program can see the turns, so a search may not take any two of them for alike.
  void note_turns_observed() { turns_observed_ = true; }
  // Releases every callback that waits. The destructor does this too.
  void drop_work();

 private:
  Turns turns();
  [[nodiscard]] PollLimit poll_limit() const;
  [[nodiscard]] bool is_alive() const;
  [[nodiscard]] bool has_queued_work() const;

  Dispatcher dispatcher_;
  std::unique_ptr<TimersPhase> timers_;
  FilePolls file_polls_;
  PendingPhase pending_;
  IdlePreparePhase idle_prepare_;
  PollPhase poll_;
  CheckPhase check_;
  ClosePhase close_;

  TurnHandles libuv_;
  std::optional<Turns> turning_;
  // As of the last pause.
  bool could_block_ = false;
  bool turns_observed_ = false;
};

}  // namespace phaseloop::node
