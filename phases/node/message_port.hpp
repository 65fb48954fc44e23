#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "phases/node/loop.hpp"

namespace phaseloop::node {

// The receiving end of a message port: a queue behind a uv_async_t. In a poll phase it delivers its whole queue, late
// additions included, with a drain after each message.
template <typename Message>
class MessagePort {
 public:
  // Gets each message, or nothing once the other end has closed.
  using Receiver = Function<Completion(std::optional<Message>)>;

  MessagePort(Loop& loop, Receiver receiver)
      : loop_(loop), receiver_(std::move(receiver)), wakeup_(loop.driver().open_wakeup([this] { deliver(); })) {
    set_referenced(false);
  }

  // The end of the channel is delivered even if the port has not been started.
  void post(std::optional<Message> message) {
    const WorkId id = loop_.driver().monitor().queue(StepKind::message, message ? "port.postMessage" : "port.close");
    post(std::move(message), id);
  }
  void post(std::optional<Message> message, WorkId id) {
    queue_.emplace_back(id, std::move(message));
    wake();
  }

  std::optional<Message> take() {
    if (queue_.empty()) loop_.driver().collect_letters();
    if (queue_.empty() || !queue_.front().message) return std::nullopt;
    loop_.driver().monitor().dropped(queue_.front().id);
    return pop().message;
  }

  void set_started(bool started) {
    started_ = started;
    if (started && !queue_.empty()) wake();
  }

  void set_referenced(bool referenced) { wakeup_->set_referenced(referenced); }

  void deliver() {
    for (std::size_t left = std::max(queue_.size(), messages_per_poll); left > 0; --left) {
      if (queue_.empty()) loop_.driver().collect_letters();
      if (queue_.empty() || (!started_ && queue_.front().message)) return;
      Queued next = pop();
      Completion completion = Completion::returned;
      loop_.run_callback(StepKind::message, next.id, [&] { return completion = receiver_(std::move(next.message)); });
      if (completion == Completion::threw) break;
    }
    wake();
  }

  // A delivery under way still empties the queue. The port may be destroyed once `closed` runs.
  void close(Action closed) {
    wakeup_.reset();
    loop_.close([this, closed = std::move(closed)]() mutable {
      for (const Queued& lost : queue_) loop_.driver().monitor().dropped(lost.id);
      closed();
    });
  }

 private:
  // After so many messages, or as many as waited at first if that is more, a port lets the loop go on.
  static constexpr std::size_t messages_per_poll = 1000;

  struct Queued {
    WorkId id;
    std::optional<Message> message;
  };

  Queued pop() {
    Queued first = std::move(queue_.front());
    queue_.pop_front();
    return first;
  }

  void wake() {
    if (wakeup_) wakeup_->signal();
  }

  Loop& loop_;
  Receiver receiver_;
  std::unique_ptr<Wakeup> wakeup_;
  std::deque<Queued> queue_;
  bool started_ = false;
};

}  // namespace phaseloop::node
