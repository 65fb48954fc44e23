#include "core/driver/real/real_driver.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/driver/pool_size.hpp"
#include "core/driver/real/real_network.hpp"
#include "core/loop/uv_handle.hpp"

namespace phaseloop {
namespace {

class RealWakeup final : public Wakeup {
 public:
  RealWakeup(uv_loop_t* loop, Action serve)
      : serve_(std::make_shared<Action>(std::move(serve))),
        handle_(open_handle(uv_async_init, loop, this, on_signal)) {}

  void signal() override { uv_async_send(handle_.get()); }
  void set_referenced(bool referenced) override { (referenced ? uv_ref : uv_unref)(as_uv_handle(handle_.get())); }

 private:
  static void on_signal(uv_async_t* handle) noexcept {
    // The copy keeps the action alive if it destroys its own wake-up.
    const std::shared_ptr<Action> serve = static_cast<RealWakeup*>(handle->data)->serve_;
    (*serve)();
  }

  std::shared_ptr<Action> serve_;
  OwnedHandle<uv_async_t> handle_;
};

class RealPathWatch final : public PathWatch {
 public:
  RealPathWatch(uv_loop_t* loop, PathListener listener)
      : listener_(std::make_shared<PathListener>(std::move(listener))),
        handle_(open_handle(uv_fs_event_init, loop, this)) {}

  Status start(const std::string& path) { return uv_fs_event_start(handle_.get(), on_event, path.c_str(), 0); }
  void set_referenced(bool referenced) override { (referenced ? uv_ref : uv_unref)(as_uv_handle(handle_.get())); }

 private:
  static void on_event(uv_fs_event_t* handle, const char* name, int events, int status) noexcept {
    const std::shared_ptr<PathListener> listener = static_cast<RealPathWatch*>(handle->data)->listener_;
    if (status == 0) (*listener)({.renamed = (events & UV_RENAME) != 0, .name = name == nullptr ? "" : name});
  }

  std::shared_ptr<PathListener> listener_;
  OwnedHandle<uv_fs_event_t> handle_;
};

bool any_has_events(std::span<Driver* const> drivers, int timeout) {
  std::vector<pollfd> descriptors;
  for (const Driver* driver : drivers) descriptors.push_back({.fd = uv_backend_fd(driver->uv()), .events = POLLIN});
  return ::poll(descriptors.data(), descriptors.size(), timeout) > 0;
}

}  // namespace

struct RealDriver::Trip {
  uv_work_t work{};
  RealDriver& driver;
  PoolRequest request;
};

void RealDriver::submit(PoolRequest request) {
  if (request.slow && ++slow_trips_ > threads_for_slow_work(pool_size_setting())) {
    slow_requests_.push_back(std::move(request));
  } else {
    queue_trip(std::move(request));
  }
}

void RealDriver::queue_trip(PoolRequest request) {
  // libuv holds the trip until its completion takes it back.
  Trip* trip = std::make_unique<Trip>(uv_work_t{}, *this, std::move(request)).release();
  trip->work.data = trip;
  ++trips_;
  uv_queue_work(
      uv(), &trip->work,
      [](uv_work_t* work) noexcept {
        if (Action& run = static_cast<Trip*>(work->data)->request.work) run();
      },
      [](uv_work_t* work, int /*status*/) noexcept {
        const std::unique_ptr<Trip> finished(static_cast<Trip*>(work->data));
        RealDriver& driver = finished->driver;
        --driver.trips_;
        if (driver.dropping_ || driver.monitor().stopped()) return;
        if (finished->request.slow) --driver.slow_trips_;
        if (finished->request.slow && !driver.slow_requests_.empty()) {
          driver.queue_trip(std::move(driver.slow_requests_.front()));
          driver.slow_requests_.pop_front();
        }
        finished->request.done();
      });
}

void RealDriver::expect(Arrival arrival) {
  submit({.work = [this, span = arrival.typical] { clock_.block(span); }, .done = std::move(arrival.done)});
}

std::unique_ptr<Network> RealDriver::open_network(SocketPhases& phases, SocketRules rules) {
  return open_real_network(*this, phases, rules);
}

std::unique_ptr<Wakeup> RealDriver::open_wakeup(Action serve) {
  return std::make_unique<RealWakeup>(uv(), std::move(serve));
}

Result<std::unique_ptr<PathWatch>> RealDriver::watch_path(const std::string& path, PathListener listener) {
  auto watch = std::make_unique<RealPathWatch>(uv(), std::move(listener));
  if (const Status status = watch->start(path); status < 0) return std::unexpected(status);
  return watch;
}

std::unique_ptr<Driver> RealDriver::open_thread(uv_loop_t* loop, Monitor& monitor, FineInstant start) {
  auto thread = std::make_unique<RealDriver>(loop, chooser(), monitor);
  thread->clock_.count_as(clock_);
  thread->takes_turns_ = takes_turns_ = true;
  thread->last_turn_ = nanos_of(start);
  return thread;
}

// Of the threads that are ready now, the one that has waited longest is first.
std::optional<FineInstant> RealDriver::ready_at(PollLimit limit) {
  collect_letters();
  Driver* const self = this;
  if (!limit.may_block || uv_backend_timeout(uv()) == 0 || any_has_events({&self, 1}, 0)) {
    return FineInstant{} + last_turn_;
  }
  std::optional<Nanos> soonest;
  if (limit.deadline) {
    uv_update_time(uv());
    const Millis left = limit.deadline->ms - clock_.loop_time().ms;
    soonest = left > 0 ? clock_.peek() + (left * millisecond) : last_turn_;
  }
  if (!letters_.empty()) soonest = std::min(letters_.begin()->first, soonest.value_or(letters_.begin()->first));
  return soonest.transform([](Nanos time) { return FineInstant{} + time; });
}

bool RealDriver::wait_for_any(std::span<Driver* const> threads, std::optional<FineInstant> until) {
  constexpr Nanos longest = 60'000 * millisecond;
  const Nanos left = until ? std::min(nanos_of(*until) - clock_.peek(), longest) : longest;
  if (left <= 0) return false;
  any_has_events(threads, static_cast<int>((left + millisecond - 1) / millisecond));
  return true;
}

void RealDriver::receive(Letter letter) {
  const Nanos due = nanos_of(letter.sent) + letter.typical;
  letters_.emplace(due, std::move(letter));
}

void RealDriver::collect_letters() {
  while (!letters_.empty() && letters_.begin()->first <= clock_.peek()) {
    auto letter = letters_.extract(letters_.begin());
    letter.mapped().arrived(FineInstant{} + letter.key());
  }
}

std::optional<Millis> RealDriver::poll(PollLimit limit) {
  if (takes_turns_) last_turn_ = clock_.peek();
  if (takes_turns_ || !limit.may_block) return 0;
  if (!limit.deadline) return std::nullopt;
  if (!limit.oversleeps) uv_update_time(uv());
  return std::max<Millis>(0, limit.deadline->ms - clock_.loop_time().ms);
}

void RealDriver::drop_work() {
  process_.drop_work();
  slow_requests_.clear();
  letters_.clear();
  wait_for_pool();
}

void RealDriver::wait_for_pool() {
  dropping_ = true;
  while (trips_ > 0) uv_run(uv(), UV_RUN_ONCE);
}

std::unique_ptr<Driver> make_real_driver(uv_loop_t* loop, Chooser& chooser, Monitor& monitor) {
  return std::make_unique<RealDriver>(loop, chooser, monitor);
}

}  // namespace phaseloop
