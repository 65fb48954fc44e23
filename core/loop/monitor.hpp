#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "core/loop/hash.hpp"
#include "core/loop/stop.hpp"
#include "core/trace/sink.hpp"

namespace phaseloop {

// Sees every step of a run: it knows where the run is, holds it to its limits, keeps a digest of its
// order and tells the trace sink. Once stopped, a run stays stopped and no further step may begin.
class Monitor {
 public:
  explicit Monitor(StepLimits limits = {}, TraceSink* sink = nullptr) : limits_(limits), sink_(sink) {}

  void stop(Stop why) {
    if (stop_ == Stop::none) stop_ = why;
  }
  [[nodiscard]] bool stopped() const { return stop_ != Stop::none; }
  [[nodiscard]] Stop stop_reason() const { return stop_; }

  void begin_turn() { ++turn_; }
  void begin_phase(Phase phase) {
    phase_ = phase;
    if (sink_ != nullptr) sink_->phase_began(phase, turn_);
  }
  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] std::uint64_t turn() const { return turn_; }

  // Ticks are numbered apart, so that one more of them leaves the digest as it was.
  WorkId new_id() { return last_id_ += 2; }
  WorkId new_tick_id() { return (last_tick_id_ += 2) - 1; }
  void queued(const QueuedWork& work) {
    if (sink_ != nullptr) sink_->queued(work);
  }
  WorkId queue(StepKind kind, std::string_view label = {}, bool on_pool = false) {
    const WorkId id = new_id();
    queued({.id = id, .kind = kind, .label = label, .due = std::nullopt, .on_pool = on_pool});
    return id;
  }
  void referenced(WorkId id, bool keeps_loop_alive) {
    if (sink_ != nullptr) sink_->referenced(id, keeps_loop_alive);
  }
  void dropped(WorkId id) {
    if (sink_ != nullptr) sink_->dropped(id);
  }

  void begin_callback(const Step& step) {
    microtasks_in_a_row_ = ticks_in_a_row_ = 0;
    digest_ = fold_hash(digest_, (step.id << 8U) | static_cast<std::uint8_t>(step.kind));
    if (++callbacks_ >= limits_.callbacks) stop(Stop::endless_loop);
    if (sink_ != nullptr) sink_->step_began(step);
  }
  void begin_microtask(const Step& step) {
    if (step.kind == StepKind::tick) ++ticks_in_a_row_;
    ++microtasks_;
    if (++microtasks_in_a_row_ >= limits_.microtasks_in_a_row) stop(likely_runaway());
    if (sink_ != nullptr) sink_->step_began(step);
  }
  void end_step() {
    if (sink_ != nullptr) sink_->step_ended();
  }

  void poll_waits(std::optional<Millis> timeout, Rule why, std::size_t open_handles = 0) {
    if (sink_ != nullptr) sink_->poll_waits(timeout, why, open_handles);
  }
  void slept() {
    if (++sleeps_ >= limits_.sleeps) stop(Stop::endless_loop);
  }
  void clock_read(PointKind kind, Millis time) {
    if (sink_ != nullptr) sink_->clock_read(kind, time);
  }
  void point_reached(Point point) {
    if (sink_ != nullptr) sink_->point_reached(point);
  }
  // One write can be many times the limit on all output.
  [[nodiscard]] std::string_view printable_part(std::string_view text) const {
    if (text.size() <= most_lines()) return text;
    std::uint64_t lines = 0;
    const auto is_past_limit = [&](char byte) {
      return std::exchange(lines, lines + (byte == '\n' ? 1 : 0)) >= most_lines();
    };
    text = text.substr(0, limits_.output_bytes);
    return {text.begin(), std::ranges::find_if(text, is_past_limit)};
  }
  void printed(int descriptor, std::string_view text) {
    bytes_printed_ += text.size();
    lines_printed_ += std::ranges::count(text, '\n');
    if (bytes_printed_ >= limits_.output_bytes || lines_printed_ >= most_lines()) stop(Stop::output);
    if (sink_ != nullptr) sink_->printed(descriptor, text);
  }

  [[nodiscard]] std::uint64_t bytes_printed() const { return bytes_printed_; }
  [[nodiscard]] std::uint64_t callbacks() const { return callbacks_; }
  [[nodiscard]] std::uint64_t steps() const { return callbacks_ + microtasks_; }
  // What keeps a run of many steps from ending.
  [[nodiscard]] Stop likely_runaway() const {
    if (microtasks_in_a_row_ <= callbacks_) return Stop::endless_loop;
    return ticks_in_a_row_ * 4 > microtasks_in_a_row_ ? Stop::endless_ticks : Stop::endless_jobs;
  }
  // Equal for two runs that ran the same callbacks in the same order.
  [[nodiscard]] std::uint64_t order_digest() const { return digest_; }

  [[nodiscard]] TraceSink* sink() const { return sink_; }
  void set_sink(TraceSink* sink) { sink_ = sink; }

 private:
  // Reports take output apart into lines, and then a short line costs far more than its bytes.
  [[nodiscard]] std::uint64_t most_lines() const { return std::max<std::uint64_t>(limits_.output_bytes / 8, 1); }

  StepLimits limits_;
  TraceSink* sink_;
  Stop stop_ = Stop::none;
  Phase phase_ = Phase::main;
  std::uint64_t turn_ = 0;
  WorkId last_id_ = 0;
  WorkId last_tick_id_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t callbacks_ = 0;
  std::uint64_t microtasks_ = 0;
  std::uint64_t microtasks_in_a_row_ = 0;
  std::uint64_t ticks_in_a_row_ = 0;
  std::uint64_t sleeps_ = 0;
  std::uint64_t bytes_printed_ = 0;
  std::uint64_t lines_printed_ = 0;
};

}  // namespace phaseloop
