#include "core/driver/real/real_driver.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace

struct RealDriver::Trip {
  uv_work_t work{};
  RealDriver& driver;
  PoolRequest request;
};

void RealDriver::submit(PoolRequest request) {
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
        if (!driver.dropping_ && !driver.monitor().stopped()) finished->request.done();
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

std::optional<Millis> RealDriver::poll(PollLimit limit) {
  if (!limit.may_block) return 0;
  if (!limit.deadline) return std::nullopt;
  if (!limit.oversleeps) uv_update_time(uv());
  return std::max<Millis>(0, limit.deadline->ms - clock_.loop_time().ms);
}

void RealDriver::drop_work() {
  process_.drop_work();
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
