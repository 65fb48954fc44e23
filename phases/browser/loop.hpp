#pragma once

#include <uv.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/loop/uv_handle.hpp"
#include "phases/browser/agent.hpp"
#include "phases/browser/page_options.hpp"
#include "phases/browser/ports.hpp"

namespace phaseloop::browser {

// A page and its workers, on one libuv loop and one clock.
class Loop {
 public:
  // `page` and `profile` must outlive the loop.
  Loop(Driver& driver, Script& script, const Profile& profile, const PageOptions& page);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { drop_work(); }

  Agent& window() { return *agents_.front(); }
  Ports& ports() { return ports_; }

  // The worker runs `main` once it has started, which it does not begin to do while its creator is busy.
  Agent& add_worker(Agent& creator, Script& script, Callback main);

  using InputHandler = Function<Completion(const Input&)>;
  // Runs the page's script, then tasks until nothing more can happen or the monitor stops the run.
  void run(Callback script, InputHandler on_input = {});

  // Agents run side by side. A busy script calls one of these now and then, and the others catch up: the first
  // with the time that it reads, and the second to let virtual time pass.
  void run_others(Nanos now);
  void compute(Nanos span);
  // The agent whose task is running: 0 for the window, then the workers from the oldest.
  [[nodiscard]] std::size_t current_index() const { return current_; }
  [[nodiscard]] bool has_workers() const { return agents_.size() > 1; }

  // Forgets every callback, so that what they capture can be freed in good order.
  void drop_work();

 private:
  Agent& current() { return *agents_[current_]; }
  [[nodiscard]] Nanos others_wake_at() const;
  void expect_inputs();
  void on_timer();
  void arm_timer(Millis timeout);
  bool take_turns();
  std::optional<Moment> wakes_at();

  Driver& driver_;
  const Profile& profile_;
  const PageOptions& page_;
  Timeline timeline_;
  std::vector<std::unique_ptr<Agent>> agents_;
  std::size_t current_ = 0;
  Ports ports_;
  InputHandler on_input_;
  std::vector<WorkId> input_ids_;
  std::size_t inputs_done_ = 0;
  // On the real clock a sleep takes libuv's whole milliseconds first, and then the rest.
  std::optional<Moment> sleeping_until_;
  OwnedHandle<uv_timer_t> timer_handle_;
};

}  // namespace phaseloop::browser
