#include "core/driver/virtual/virtual_requests.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

namespace phaseloop {
namespace {

constexpr long default_pool_threads = 4;
constexpr long most_pool_threads = 1024;

}  // namespace

void VirtualRequests::submit(PoolRequest request) {
  clock_.charge(Cost::pool_submit);
  // With every thread taken, the request starts when the first of them falls free.
  std::size_t behind = in_flight_.size();
  for (std::size_t threads = pool_size(); behind > 0; --behind) {
    if (in_flight_[behind - 1].on_pool && --threads == 0) break;
  }
  start({.work = std::move(request.work), .done = std::move(request.done), .on_pool = true}, behind,
        clock_.next_cost(Cost::pool_trip) + request.computation, request.computation / 3);
}

void VirtualRequests::expect(Arrival arrival) {
  std::size_t behind = arrival.channel == nullptr ? 0 : in_flight_.size();
  while (behind > 0 && in_flight_[behind - 1].channel != arrival.channel) --behind;
  start({.done = std::move(arrival.done), .channel = arrival.channel, .referenced = arrival.referenced}, behind,
        arrival.typical, arrival.least);
}

// Places a request that cannot start before the first `behind` of those in flight have finished.
void VirtualRequests::start(Request request, std::size_t behind, Nanos typical, Nanos least) {
  FineInstant from = clock_.present();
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
  if (request.referenced) --referenced_;
  // With other timing, the loop could have ended first.
  if (!request.referenced) course_.note_open_to_all();
  if (request.work) course_.do_work(request.wait, std::ref(request.work));
  course_.run_request_step(request.wait, std::ref(request.done));
}

void VirtualRequests::catch_up() {
  for (Request& request : in_flight_) {
    if (!request.work) continue;
    if (!chooser_.no_later(request.ready, clock_.present())) return;
    Action work = std::exchange(request.work, nullptr);
    course_.do_work(request.wait, std::ref(work));
  }
}

void VirtualRequests::clear() {
  in_flight_.clear();
  referenced_ = 0;
}

// As libuv does, reads the variable once, when the first request starts the pool.
std::size_t VirtualRequests::pool_size() {
  if (threads_ == 0) {
    const char* setting = std::getenv("UV_THREADPOOL_SIZE");
    const long wanted = setting == nullptr ? default_pool_threads : std::strtol(setting, nullptr, 10);
    threads_ = static_cast<std::size_t>(std::clamp(wanted, 1L, most_pool_threads));
  }
  return threads_;
}

}  // namespace phaseloop
