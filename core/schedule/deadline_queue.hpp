#pragma once

#include <iterator>
#include <map>
#include <utility>

#include "core/schedule/chooser.hpp"

namespace phaseloop {

// Things in the order of their deadlines. A new one goes behind its equals, as in libuv.
template <typename Item>
class DeadlineQueue {
  struct Sooner {
    bool operator()(FineInstant first, FineInstant second) const { return nanos_of(first) < nanos_of(second); }
  };
  using Entries = std::multimap<FineInstant, Item, Sooner>;

 public:
  using Place = Entries::iterator;

  explicit DeadlineQueue(Chooser& chooser) : chooser_(chooser) {}

  Place insert(FineInstant deadline, Item item) {
    return entries_.emplace_hint(chooser_.is_recording() ? ask_for_place(deadline) : place_for(deadline), deadline,
                                 std::move(item));
  }
  void erase(Place place) { entries_.erase(place); }
  void clear() { entries_.clear(); }

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  [[nodiscard]] FineInstant first_deadline() const { return begin()->first; }
  [[nodiscard]] const Item& first() const { return begin()->second; }

 private:
  Place place_for(FineInstant deadline) {
    const bool is_latest = empty() || !Sooner{}(deadline, entries_.rbegin()->first);
    return is_latest ? entries_.end() : entries_.upper_bound(deadline);
  }

  // The same place, found by questions that a search can have answered otherwise. Each question must follow from the
  // answers before it alone. Most deadlines are the latest yet, so the last entry is asked about first.
  Place ask_for_place(FineInstant deadline) {
    if (empty() || chooser_.no_later(entries_.rbegin()->first, deadline)) return entries_.end();
    auto place = entries_.begin();
    for (auto left = std::ssize(entries_) - 1; left > 0;) {
      const auto middle = std::next(place, left / 2);
      const bool goes_behind = chooser_.no_later(middle->first, deadline);
      if (goes_behind) place = std::next(middle);
      left = goes_behind ? (left - 1) / 2 : left / 2;
    }
    return place;
  }

  Chooser& chooser_;
  Entries entries_;
};

}  // namespace phaseloop
