#include "core/driver/virtual/virtual_requests.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/driver/pool_size.hpp"

namespace phaseloop {

void VirtualRequests::submit(PoolRequest request) {
  clock_.charge(Cost::pool_submit);
  // With every thread taken, the request starts when the first of them falls free.
  std::size_t behind = in_flight_.size();
  for (std::size_t threads = pool_size(), for_slow_work = threads_for_slow_work(threads); behind > 0; --behind) {
    const Request& earlier = in_flight_[behind - 1];
    // Slow work beyond its share waits without taking a thread.
    if (!earlier.on_pool || (earlier.slow && for_slow_work == 0)) continue;
    if (--threads == 0 || (earlier.slow && --for_slow_work == 0 && request.slow)) break;
  }
  start({.work = std::move(request.work), .done = std::move(request.done), .on_pool = true, .slow = request.slow},
        clock_.present(), behind, clock_.next_cost(Cost::pool_trip) + request.computation, request.computation / 3);
}

void VirtualRequests::expect(Arrival arrival) {
  start({.done = std::move(arrival.done), .channel = arrival.channel, .referenced = arrival.referenced},
        clock_.present(), end_of(arrival.channel), arrival.typical, arrival.least);
}

void VirtualRequests::receive(Letter letter) {
  start({.arrived = std::move(letter.arrived), .channel = letter.channel, .referenced = false}, letter.sent,
        end_of(letter.channel), letter.typical, 0);
}

std::size_t VirtualRequests::end_of(const void* channel) const {
  std::size_t end = channel == nullptr ? 0 : in_flight_.size();
  while (end > 0 && in_flight_[end - 1].channel != channel) --end;
  return end;
}

// Places a request that cannot start before the first `behind` of those in flight have finished.
void VirtualRequests::start(Request request, FineInstant from, std::size_t behind, Nanos typical, Nanos least) {
  if (behind > 0 && chooser_.no_later(from, in_flight_[behind - 1].ready)) {
    from = in_flight_[behind - 1].ready;
  }
  request.point = chooser_.next_point(PointKind::request);
  request.ready = clock_.place_after(request.point, from, typical, least);
  const bool in_line = request.on_pool && pool_size() == 1;
  request.wait = course_.begin({.kind = Wait::Kind::request,
                                .due = request.ready.instant.ms,
                                .list = in_line ? std::optional(line_of_one_thread) : std::nullopt});
  latest_ = request.point.ordinal;
  if (request.referenced) ++referenced_;

  auto place = in_flight_.end();
  const auto earliest = in_flight_.begin() + static_cast<std::ptrdiff_t>(behind);
  while (place != earliest && !chooser_.no_later(std::prev(place)->ready, request.ready)) --place;
  in_flight_.insert(place, std::move(request));
}

bool VirtualRequests::first_has_arrived(FineInstant now) {
  Request& request = in_flight_.front();
  if (chooser_.has_arrived(request.point, request.misses, request.ready, now)) return true;
  ++request.misses;
  return false;
}

void VirtualRequests::complete_first() {
  Request request = std::move(in_flight_.front());
  in_flight_.pop_front();
  if (request.arrived) return request.arrived(request.ready);
  if (request.referenced) --referenced_;
  // With other timing, the loop could have ended first.
  if (!request.referenced) course_.note_open_to_all();
  work_on(request);
  course_.run_request_step(request.wait, std::ref(request.done));
}

void VirtualRequests::catch_up() {
  for (Request& request : in_flight_) {
    if (!request.work) continue;
    if (!has_worked(request)) return;
    work_on(request);
  }
}

bool VirtualRequests::has_worked(const Request& request) {
  const FineInstant now = clock_.present();
  if (!is_watched_) return chooser_.no_later(request.ready, now);
  if (chooser_.earlier(request.ready.instant, now.instant)) return true;
  if (chooser_.earlier(now.instant, request.ready.instant)) return false;
  return (nanos_of(request.ready) <= nanos_of(now)) == (chooser_.choose_among(PointKind::file_event, 2) == 0);
}

void VirtualRequests::work_on_first() { work_on(in_flight_.front()); }

void VirtualRequests::work_on(Request& request) {
  if (Action work = std::exchange(request.work, nullptr)) course_.do_work(request.wait, std::ref(work));
}

void VirtualRequests::collect_letters() {
  while (true) {
    const auto next = std::ranges::find_if(in_flight_, [](const Request& each) { return each.arrived != nullptr; });
    if (next == in_flight_.end() || !chooser_.no_later(next->ready, clock_.present())) return;
    Request letter = std::move(*next);
    in_flight_.erase(next);
    letter.arrived(letter.ready);
  }
}

void VirtualRequests::clear() {
  in_flight_.clear();
  referenced_ = 0;
}

// As libuv does, reads the variable once, when the first request starts the pool.
std::size_t VirtualRequests::pool_size() {
  if (threads_ == 0) threads_ = pool_size_setting();
  return threads_;
}

}  // namespace phaseloop
