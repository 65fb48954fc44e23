#include "bindings/node/workers/thread_group.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "bindings/node/ports/open_ports.hpp"

namespace phaseloop::js {
namespace {

void put_in_port(ScriptThread& thread, int port, const std::optional<std::string>& text, WorkId id) {
  NodeHost& host = thread.host();
  auto& ports = host.realm().state<OpenPorts>().by_id;
  const auto found = ports.find(port);
  if (found == ports.end()) return host.monitor().dropped(id);
  try {
    found->second.post(text ? std::optional(host.realm().string(*text)) : std::nullopt, id);
  } catch (const Thrown&) {
    host.monitor().stop(Stop::memory);
  }
}

}  // namespace

ThreadGroup::ThreadGroup(Realm& main) : main_(NodeHost::of(main)), main_thread_(*this, main_), threads_(main_thread_) {}

ScriptThread& ThreadGroup::thread_of(Realm& realm) {
  ScriptThread* thread = NodeHost::of(realm).thread();
  return thread != nullptr ? *thread : realm.state<ThreadGroup>().main_thread_;
}

void ThreadGroup::note_gap(Gap gap) {
  main_.note_gap(gap.kind, std::move(gap.what), std::move(gap.advice), std::move(gap.at));
}

ScriptThread& ThreadGroup::start_worker(ScriptThread& parent, std::string setup, std::span<const Address> carried,
                                        int exits) {
  ScriptThread& worker = workers_.emplace_back(parent, workers_.size() + 1, std::move(setup), exits);
  for (const Address end : carried) ends_.at(end).owner = &worker;
  threads_.add(worker);
  parent.loop().check().begin_each_with([&parent, exits] { parent.hear_of_exits(exits); });
  return worker;
}

void ThreadGroup::note_end(ScriptThread& thread, FineInstant when) {
  for (ScriptThread& worker : workers_) {
    if (worker.is_child_of(thread) && !worker.has_ended()) worker.stop_at(when);
  }
  for (Address end = 0; end < ends_.size(); ++end) {
    if (holder_of(end) != &thread || ends_[end].closes_with_exit) continue;
    send(end, {.from = &thread, .sent = when, .label = "port.close"}, {});
  }
}

const ScriptThread* ThreadGroup::holder_of(Address end) const {
  // Two ends can be on their way to each other.
  for (std::size_t hops = 0; ends_[end].owner == nullptr && hops < ends_.size(); ++hops) {
    end = ends_[end].inside.value_or(end);
  }
  return ends_[end].owner;
}

ThreadGroup::Address ThreadGroup::open_channel(bool closes_with_exit) {
  ends_.resize(ends_.size() + 2);
  ends_.back().closes_with_exit = closes_with_exit;
  return static_cast<Address>(ends_.size() - 2);
}

void ThreadGroup::bind(Address end, ScriptThread& owner, int port) {
  End& bound = ends_.at(end);
  bound.owner = port == 0 ? nullptr : &owner;
  bound.port = port;
  if (port == 0) return;
  if (bound.has_received_close) bound.kept.push_back({.label = "port.close"});
  Chooser& chooser = main_.driver().chooser();
  bool has_arrived = true;
  for (Post& post : std::exchange(bound.kept, {})) {
    has_arrived = has_arrived && chooser.no_later(post.sent, owner.host().clock().present());
    if (!has_arrived) {
      route(end, std::move(post));
    } else if (!is_lost(post, post.sent)) {
      const WorkId id = owner.host().monitor().queue(StepKind::message, post.label);
      arrive(end, owner, std::move(post), id);
    }
  }
}

void ThreadGroup::send(Address from, Post post, std::span<const Address> carried) {
  if (!post.text && std::exchange(ends_.at(from).has_sent_close, true)) return;
  for (const Address end : carried) ends_.at(end).inside = from ^ 1U;
  route(from ^ 1U, std::move(post));
}

void ThreadGroup::route(Address to, Post post) {
  End& end = ends_.at(to);
  if (end.has_sent_close || (end.owner != nullptr && end.owner->has_ended())) return;
  if (end.owner == nullptr || end.port == 0) return end.kept.push_back(std::move(post));
  ScriptThread& thread = *end.owner;
  const WorkId id = thread.host().monitor().queue(StepKind::message, post.label);
  Letter letter{.sent = post.sent, .channel = post.from};
  letter.arrived = [this, to, &thread, id, post = std::move(post)](FineInstant when) mutable {
    if (is_lost(post, when)) return thread.host().monitor().dropped(id);
    post.sent = when;
    arrive(to, thread, std::move(post), id);
  };
  thread.host().driver().receive(std::move(letter));
}

void ThreadGroup::arrive(Address to, ScriptThread& thread, Post post, WorkId id) {
  End& end = ends_[to];
  if (end.owner != &thread || end.port == 0) {
    // The port has been transferred meanwhile.
    thread.host().monitor().dropped(id);
    return route(to, std::move(post));
  }
  end.has_received_close |= !post.text;
  put_in_port(thread, end.port, post.text, id);
}

void ThreadGroup::send_to(ScriptThread& thread, int port, Post post) {
  if (thread.has_ended()) return;
  const WorkId id = thread.host().monitor().queue(StepKind::message, post.label);
  Letter letter{.sent = post.sent, .typical = post.delay, .channel = post.from};
  letter.arrived = [&thread, port, id, post = std::move(post)](FineInstant /*when*/) {
    if (is_lost(post, post.sent)) return thread.host().monitor().dropped(id);
    put_in_port(thread, port, post.text, id);
  };
  thread.host().driver().receive(std::move(letter));
}

// A post that comes late stands for a sender that was held up, and so may have been terminated before sending it.
bool ThreadGroup::is_lost(const Post& post, FineInstant arrival) {
  return post.text && post.from != nullptr && post.from->was_stopped_by(arrival);
}

std::size_t ThreadGroup::share(std::span<char> memory, bool& is_new) {
  const auto found = std::ranges::find(shared_, memory.data(), [](std::span<char> each) { return each.data(); });
  is_new = found == shared_.end();
  if (!is_new) return static_cast<std::size_t>(found - shared_.begin());
  shared_.push_back(memory);
  return shared_.size() - 1;
}

bool ThreadGroup::is_shared(const char* cell) const {
  return std::ranges::any_of(shared_, [cell](std::span<char> memory) {
    return std::less_equal<const char*>{}(memory.data(), cell) &&
           std::less<const char*>{}(cell, memory.data() + memory.size());
  });
}

node::Threads::Waited ThreadGroup::wait(ScriptThread& waiter, const char* cell, std::optional<Nanos> timeout) {
  waiters_.emplace(cell, &waiter);
  const node::Threads::Waited result = threads_.wait(waiter, timeout, is_shared(cell));
  std::erase_if(waiters_, [&waiter](const auto& entry) { return entry.second == &waiter; });
  return result;
}

std::size_t ThreadGroup::notify(ScriptThread& notifier, const char* cell, double most) {
  std::size_t woken = 0;
  for (; static_cast<double>(woken) + 1 <= most && waiters_.contains(cell); ++woken) {
    waiters_.extract(waiters_.lower_bound(cell)).mapped()->wake(notifier.host().clock().present());
  }
  return woken;
}

}  // namespace phaseloop::js
