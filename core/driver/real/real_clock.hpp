#pragma once

#include <uv.h>
#include <cstdint>

#include "core/driver/clock.hpp"

namespace phaseloop {

class RealClock final : public Clock {
 public:
  explicit RealClock(uv_loop_t* loop);
  // For the clock of a new thread.
  void count_as(const RealClock& other);

  Instant read(PointKind /*kind*/) override {
    uv_update_time(loop_);
    return loop_time();
  }
  [[nodiscard]] Instant loop_time() const override { return {.ms = static_cast<Millis>(uv_now(loop_) - first_ms_)}; }
  Nanos elapsed() override { return peek(); }
  [[nodiscard]] Nanos started_at() const override { return started_at_; }
  [[nodiscard]] Nanos unix_time(Nanos elapsed) const override;
  FineInstant present() override { return FineInstant{} + peek(); }
  [[nodiscard]] Nanos peek() const override { return static_cast<Nanos>(uv_hrtime() - first_ns_); }

  FineInstant place(PointKind /*kind*/, FineInstant from, Nanos typical, Nanos /*least*/) override {
    return from + typical;
  }
  Millis wait_until(FineInstant moment) override;
  void block(Nanos span) override;
  void make_up_for_skipped(Nanos span) override { block(span); }

 private:
  uv_loop_t* loop_;
  std::uint64_t first_ms_;
  std::uint64_t first_ns_;
  Nanos started_at_;
};

}  // namespace phaseloop
