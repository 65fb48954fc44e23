#include "bindings/engine/rejections.hpp"

#include <ranges>
#include <utility>

namespace phaseloop::js {
namespace {

const void* identity_of(const Value& promise) { return JS_VALUE_GET_PTR(promise.get()); }

}  // namespace

void Rejections::note(Rejection rejection, bool handled) {
  const void* identity = identity_of(rejection.promise);
  if (!handled) {
    by_promise_[identity] = unreported_.insert(unreported_.end(), std::move(rejection));
    return;
  }
  const auto found = by_promise_.find(identity);
  if (found == by_promise_.end()) {
    handled_late_.push_back(std::move(rejection));
    if (on_handled_late_) on_handled_late_();
  } else if (found->second->in_batch) {
    found->second->handled = true;
  } else {
    unreported_.erase(found->second);
    by_promise_.erase(found);
  }
}

void Rejections::forget(JSValueConst reason) {
  unreported_.remove_if([&](const Rejection& rejection) {
    return JS_SameValue(rejection.promise.context(), rejection.reason.get(), reason) != 0 &&
           by_promise_.erase(identity_of(rejection.promise)) > 0;
  });
}

void Rejections::clear() {
  by_promise_.clear();
  unreported_.clear();
  handled_late_.clear();
}

std::size_t Rejections::begin_batch() {
  std::size_t size = 0;
  for (Rejection& rejection : unreported_ | std::views::reverse) {
    if (std::exchange(rejection.in_batch, true)) break;
    ++size;
  }
  return size;
}

std::optional<Rejections::Rejection> Rejections::next_in_batch() {
  if (unreported_.empty() || !unreported_.front().in_batch) return std::nullopt;
  Rejection next = std::move(unreported_.front());
  unreported_.pop_front();
  by_promise_.erase(identity_of(next.promise));
  return next;
}

std::optional<Rejections::Rejection> Rejections::next_handled_late() {
  if (handled_late_.empty()) return std::nullopt;
  Rejection next = std::move(handled_late_.front());
  handled_late_.pop_front();
  return next;
}

}  // namespace phaseloop::js
