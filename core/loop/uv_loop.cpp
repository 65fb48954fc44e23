#include "core/loop/uv_loop.hpp"

#include <unistd.h>

#include <utility>

#include "core/loop/uv_handle.hpp"

namespace phaseloop {

struct BorrowedLoop::Owned {
  Owned() { check_uv(uv_loop_init(&loop), "cannot start a libuv loop"); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { uv_loop_close(&loop); }

  uv_loop_t loop{};
  pid_t process = getpid();
};

namespace {

thread_local std::unique_ptr<BorrowedLoop::Owned> spare_loop;

}  // namespace

BorrowedLoop::BorrowedLoop() : owned_(spare_loop ? std::move(spare_loop) : std::make_unique<Owned>()) {
  // A forked process must not share its parent's epoll descriptor.
  if (const pid_t self = getpid(); std::exchange(owned_->process, self) != self) {
    check_uv(uv_loop_fork(get()), "cannot take over a libuv loop");
  }
  uv_update_time(get());
}

BorrowedLoop::~BorrowedLoop() {
  // Lets the handles whose owners are gone finish closing.
  while (uv_run(get(), UV_RUN_DEFAULT) != 0) {
  }
  spare_loop = std::move(owned_);
}

uv_loop_t* BorrowedLoop::get() const { return &owned_->loop; }

}  // namespace phaseloop
